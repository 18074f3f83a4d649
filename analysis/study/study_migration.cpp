#include "analysis/study/study_migration.h"

#include "analysis/clean/pins.h"
#include "analysis/clean/track_edits.h"
#include "analysis/study/read_entry.h"
#include "analysis/study/study.h"
#include "analysis/study/tracks_of_format_1.h"
#include "core/base/text.h"
#include "core/sim/scenario_migration.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {
namespace {

using Values = std::vector<Assignment>;

/// Whether any key began with `from`.
bool moveKeys(Values& values, const std::string& from, const std::string& to) {
    const bool any = hasKeyFrom(values, from);
    for (Assignment& one : values)
        if (one.key.starts_with(from)) one.key.replace(0, from.size(), to);
    return any;
}

/// Format 1 had one recording, and a table or a flag for each kind of request.
void gatherLists(Values& values) {
    moveKeys(values, "data.", "recordings.#0.files.");
    moveKeys(values, "other_data.", "other_recordings.#0.files.");
    for (const auto& [key, table] : fileSettings)
        moveKeys(values, fmt::format("{}.", table), fmt::format("recordings.#0.{}.", table));

    std::size_t count = 0;
    const auto nextTable = [&](std::string_view kind, const char* name) {
        const std::string table = fmt::format("requests.#{}.", count++);
        values.push_back({table + "kind", std::string(kind)});
        if (name != nullptr) values.push_back({table + "name", name});
        return table;
    };
    const auto move = [&](const std::string& from, std::string_view kind, const char* name, const std::string& below) {
        return hasKeyFrom(values, from) && moveKeys(values, from, nextTable(kind, name) + below);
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

/// A file names every setting that its release had. For those that came later, this is the nearest to what it did.
void addWhatWasUnsaid(Values& values) {
    struct Unsaid {
        std::string key;
        Value value;
        std::string onlyWith;       ///< a table that it matters to
        std::string cameWith = key; ///< the setting whose absence shows it
    };
    const auto names = [&](const std::string& key) {
        return hasKeyFrom(values, "set." + key) || hasKeyFrom(values, "defaults." + key);
    };
    Values added;
    for (const Unsaid& one : std::initializer_list<Unsaid>{{"import.repeats", "keep-first", "data."},
                                                           {"import.placeholders", "keep", "data."},
                                                           {"video.method", "contrast", "data.", "video.confidence"},
                                                           {"video.every", std::int64_t{1}, "data."},
                                                           {"analysis.orientation", "velocity"},
                                                           {"calibrate.dog", "replay", "calibration."},
                                                           {"calibrate.bodies", false, "calibration."},
                                                           {"figure.grid", true},
                                                           {"figure.legend", "below"}})
        if (!names(one.cameWith) && !hasKeyFrom(values, "set." + one.key) && hasKeyFrom(values, one.onlyWith))
            added.push_back({"defaults." + one.key, one.value});
    values.insert(values.end(), added.begin(), added.end());
}

/// A saved figure took what it did not name from the defaults of its day.
void keepTheLookOfFigures(Values& values) {
    const Catalog today = studyParameters();
    Values added;
    for (std::size_t figure = 0; hasKeyFrom(values, fmt::format("figures.#{}.", figure)); ++figure) {
        for (const Assignment& one : values) {
            if (!one.key.starts_with("defaults.figure.")) continue;
            const std::string key = one.key.substr(one.key.find('.') + 1);
            const std::string own = fmt::format("figures.#{}.set.{}", figure, key);
            Settings read;
            assign(read, today, {key, one.value, one.place});
            if (std::ranges::count(values, own, &Assignment::key) == 0 &&
                findParameter(today, key)->fallback != read.at(key))
                added.push_back({own, one.value, one.place});
        }
    }
    values.insert(values.end(), added.begin(), added.end());
}

void markAsLost(TrackEdit& edit) {
    for (EditedAnimal* animal : edit.animals()) animal->pin = Pin();
}

/// Roles that were given by id become edits too.
std::vector<TrackEdit> pinnedToFootage(RecordingEntry& recording, std::vector<TrackEdit> edits,
                                       const std::filesystem::path& studyFile) {
    using Verb = TrackEdit::Verb;
    for (const auto& [key, verb] :
         {std::pair{"import.others", Verb::other}, {"import.shepherds", Verb::shepherd}, {"import.dogs", Verb::dog}}) {
        for (const std::string& id : namesIn(recording.text(key))) edits.insert(edits.begin(), {verb, {id}});
        recording.settings.erase(key);
    }
    const std::optional<Recording> kept = edits.empty() ? std::nullopt : tracksKeptBesideFormat1(studyFile);
    const std::vector<TriedEdit> tried = kept ? tryEdits(edits, *kept) : std::vector<TriedEdit>();
    for (std::size_t e = 0; e < edits.size(); ++e) {
        if (kept && tried[e].whyNot.empty())
            edits[e] = tried[e].pinned;
        else
            markAsLost(edits[e]);
    }
    return edits;
}

/// A table's ids are its own, and hold as they are.
std::vector<TrackEdit> placedInTable(RecordingEntry recording, std::vector<TrackEdit> edits) {
    if (!recording.footage().empty() || std::ranges::none_of(edits, &TrackEdit::places)) return edits;
    recording.settings.erase("clean.edits");
    std::optional<Recording> table;
    try {
        Progress unwatched;
        table = readEntry(recording, nullptr, {}, unwatched);
    } catch (const Error&) {
        table.reset(); // evaluating the study says why
    }
    for (TrackEdit& edit : edits) {
        if (edit.places() && table) edit.place = inSource(*table, edit.frame, edit.place);
        if (edit.places() && !table) markAsLost(edit);
    }
    return edits;
}

} // namespace

Values studyValuesFrom1(Values values) {
    for (const Assignment& one : Values(values)) {
        if (!one.key.ends_with(".field_given")) continue; // which every scenario has
        const std::string table = one.key.substr(0, one.key.rfind('.') + 1);
        if (!hasKeyFrom(values, table + "defaults.dogs.recorded")) migrateScenarioFrom1(values, table + "set.");
    }
    addWhatWasUnsaid(values);
    keepTheLookOfFigures(values);
    // Linking and calibration have only one way now. The fixed size of a figure was no choice of the user's.
    std::erase_if(values, [](const Assignment& one) {
        return isAmong(one.key, "set.video.linking defaults.video.linking set.calibrate.method "
                                "defaults.calibrate.method defaults.figure.height defaults.figure.columns");
    });
    gatherLists(values);
    return values;
}

void completeStudyFrom1(Study& study, const std::filesystem::path& studyFile) {
    for (auto& [source, checksum] : study.checksums)
        if (std::error_code absent; is_directory(source, absent)) checksum += ' ' + checksumOfNames(source);
    RecordingEntry& recording = study.recordings[0];
    std::vector<TrackEdit> edits = parseEdits(recording.text("clean.edits"));
    edits = recording.isFootage() ? pinnedToFootage(recording, std::move(edits), studyFile)
                                  : placedInTable(recording, std::move(edits));
    if (!edits.empty()) recording.settings["clean.edits"] = editsText(edits);
}

} // namespace drover
