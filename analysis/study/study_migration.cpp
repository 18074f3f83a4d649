#include "analysis/study/study_migration.h"

#include "analysis/video/video_settings.h"
#include "core/sim/scenario_migration.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {
namespace {

bool hasKey(const std::vector<Assignment>& values, const std::string& key) {
    return std::ranges::count(values, key, &Assignment::key) > 0;
}

/// Format 1 had a table, or a flag, for each kind of request.
void gatherRequests(std::vector<Assignment>& values) {
    std::size_t count = 0;
    const auto nextTable = [&](std::string_view kind, const char* name) {
        const std::string table = fmt::format("requests.#{}.", count++);
        values.push_back({table + "kind", std::string(kind)});
        if (name != nullptr) values.push_back({table + "name", name});
        return table;
    };
    const auto move = [&](const std::string& from, std::string_view kind, const char* name, const std::string& below) {
        if (std::ranges::none_of(values, [&](const Assignment& one) { return one.key.starts_with(from); }))
            return false;
        const std::string to = nextTable(kind, name) + below;
        for (Assignment& one : values)
            if (one.key.starts_with(from)) one.key.replace(0, from.size(), to);
        return true;
    };
    if (std::erase_if(values, [](const Assignment& one) { return one.key == "learn" && one.value == Value(true); }) >
        0) {
        const std::string table = nextTable(Request::fit, "learn");
        if (const auto seed = std::ranges::find(values, "scenario.set.run.seed", &Assignment::key);
            seed != values.end())
            values.push_back({table + seed->key, seed->value, seed->place});
    }
    move("calibration.", Request::fit, "calibrate", "scenario.");
    move("optimisation.", Request::optimise, "", "scenario.");
    for (std::size_t sweep = 0; move(fmt::format("sweeps.#{}.", sweep), Request::sweeping, nullptr, "");) ++sweep;
}

/// A study of release 0.1.0 names dogs and edits by the ids that its tracker gave, so it keeps that tracker.
void keepFirstTracker(Study& study) {
    study.settings["video.linking"] = "positions";
    if (readSettings<VideoSettings>(study.settings).method == Method::detect)
        study.settings["video.method"] = "contrast";
}

/// The figures of a study of release 0.1.0 keep their titles, captions, grid and legend.
void keepFirstLook(Study& study) {
    const Settings look{
        {"figure.titles", true}, {"figure.captions", true}, {"figure.grid", true}, {"figure.legend", "below"}};
    study.settings.insert(look.begin(), look.end());
    for (PaperFigure& figure : study.figures) figure.settings.insert(look.begin(), look.end());
}

} // namespace

std::vector<Assignment> studyValuesFrom1(const std::vector<Assignment>& values) {
    std::vector<Assignment> migrated = values;
    for (const Assignment& one : values) {
        if (!one.key.ends_with(".field_given")) continue; // which every scenario has
        const std::string table = one.key.substr(0, one.key.rfind('.') + 1);
        if (!hasKey(values, table + "defaults.dogs.recorded")) migrateScenarioFrom1(migrated, table + "set.");
    }
    gatherRequests(migrated);
    return migrated;
}

void finishMigrationFrom1(Study& study, const std::vector<Assignment>& values) {
    // A file of release 0.2.0 names every setting that it had, so one that lacks a key is of 0.1.0.
    const auto lacks = [&](const std::string& key) {
        return !hasKey(values, "set." + key) && !hasKey(values, "defaults." + key);
    };
    if (lacks("video.linking") && study.tracksFootage()) keepFirstTracker(study);
    if (lacks("import.repeats") && !study.data.empty() && !study.tracksFootage()) {
        study.settings["import.repeats"] = "keep-first";
        study.settings.try_emplace("import.placeholders", "keep");
    }
    if (lacks("analysis.orientation")) study.settings["analysis.orientation"] = "velocity";
    const bool calibrates = !study.requestsFor(Request::fit, "calibrate").empty();
    if (calibrates && lacks("calibrate.dog")) study.settings["calibrate.dog"] = "replay";
    if (calibrates && lacks("calibrate.method"))
        study.assign({{"calibrate.method", "best"}, {"calibrate.bodies", false}});
    if (lacks("figure.grid")) keepFirstLook(study);
}

} // namespace drover
