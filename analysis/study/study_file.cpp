#include "analysis/study/study_file.h"

#include "analysis/figures/figure_settings.h"
#include "analysis/study/find_recordings.h"
#include "analysis/study/study_migration.h"
#include "analysis/study/summary.h"
#include "analysis/sweep/sweep_file.h"
#include "core/base/safe_file.h"
#include "core/base/text.h"
#include "core/base/toml_file.h"

#include <fmt/format.h>

#include <set>

namespace drover {
namespace {

namespace fs = std::filesystem;

/// The values below one table of a file. Each is taken once, and what is never taken is an unknown key.
class Section {
public:
    explicit Section(std::vector<Assignment> values) : values_(std::move(values)) {}

    const std::vector<Assignment>& values() const { return values_; }

    Section table(const std::string& name) {
        std::vector<Assignment> inside;
        std::erase_if(values_, [&, prefix = name + '.'](const Assignment& one) {
            if (one.key.starts_with(prefix)) inside.push_back({one.key.substr(prefix.size()), one.value, one.place});
            return one.key.starts_with(prefix);
        });
        return Section(std::move(inside));
    }

    std::vector<Section> list(const std::string& name) {
        std::vector<Section> items;
        while (!items.emplace_back(table(fmt::format("{}.#{}", name, items.size()))).values_.empty()) {
        }
        items.pop_back();
        return items;
    }

    template <class Held>
    Held take(const std::string& key, Held fallback = {}) {
        const auto found = std::ranges::find(values_, key, &Assignment::key);
        if (found == values_.end()) return fallback;
        Settings read;
        assign(read, {{.key = key, .kind = static_cast<Kind>(Value(fallback).index())}}, *found);
        values_.erase(found);
        return std::get<Held>(read.at(key));
    }

    void finish() const {
        if (!values_.empty())
            throw Error(fmt::format("{}: a study has no key {} here.", values_[0].place, inQuotes(values_[0].key)));
    }

private:
    std::vector<Assignment> values_;
};

/// The defaults are kept too, so that a later version with other defaults still gives the same results.
std::string settingsText(const std::string& table, const Settings& given, const Catalog& catalog) {
    Settings defaults = withDefaults({}, catalog);
    std::erase_if(defaults, [&](const auto& setting) { return given.contains(setting.first); });
    return fmt::format("\n[{0}set]\n{1}\n[{0}defaults]\n{2}", table, toTomlLines(given), toTomlLines(defaults));
}

/// Into a Study or a Scenario.
template <class Holder>
void takeSettings(Holder& holder, Section& section) {
    holder.assign(section.table("set").values());
    const Catalog catalog = holder.parameters();
    std::vector<Assignment> changed = section.table("defaults").values();
    std::erase_if(changed, [&](const Assignment& one) {
        Settings read;
        assign(read, catalog, one);
        return findParameter(catalog, one.key)->fallback == read.at(one.key);
    });
    holder.assign(changed);
}

std::string scenarioText(const Scenario& scenario, const std::string& table, bool inList = false) {
    return fmt::format("\n{}\nname = {}\nfield_given = {}\n{}", inList ? "[[" + table + "]]" : "[" + table + "]",
                       toToml(scenario.name), scenario.fieldGiven,
                       settingsText(table + '.', scenario.given(), scenario.parameters()));
}

Scenario scenarioIn(Section section) {
    Scenario scenario;
    takeSettings(scenario, section);
    scenario.name = section.take("name", scenario.name);
    scenario.fieldGiven = section.take<bool>("field_given");
    section.finish();
    return scenario;
}

/// The keys of a source's table.
using SourceText = std::function<std::string(const fs::path&)>;

std::string recordingText(const RecordingEntry& recording, const char* table, const SourceText& textOf) {
    std::string text = fmt::format("\n[[{}]]\nname = {}\n", table, toToml(recording.name));
    const auto add = [&](const char* list, const fs::path& source) {
        text += fmt::format("\n[[{}.{}]]\n{}", table, list, textOf(source));
    };
    for (const fs::path& source : recording.files) add("files", source);
    Settings settings = recording.settings;
    for (const auto& [key, list] : fileSettings) {
        if (const std::string file = recording.text(key); !file.empty()) add(list, file);
        settings.erase(key);
    }
    return text + fmt::format("\n[{}.set]\n{}", table, toTomlLines(settings));
}

std::string checksumIn(const Study& study, const fs::path& source) {
    const auto known = study.checksums.find(source);
    return known != study.checksums.end() ? known->second : "";
}

std::vector<fs::path> sourcesIn(std::vector<Section> entries, const fs::path& folder, Checksums& checksums) {
    std::vector<fs::path> sources;
    for (Section& entry : entries) {
        sources.push_back((folder / entry.take<std::string>("path")).lexically_normal());
        if (const auto checksum = entry.take<std::string>("checksum"); !checksum.empty())
            checksums[sources.back()] = checksum;
        entry.finish();
    }
    return sources;
}

/// `common` are the settings that the study has for all of them.
RecordingEntry recordingIn(Section entry, const Settings& common, const fs::path& folder, Checksums& checksums) {
    RecordingEntry recording{sourcesIn(entry.list("files"), folder, checksums), entry.take<std::string>("name"),
                             common};
    const Section own = entry.table("set");
    for (const Assignment& one : own.values()) assign(recording.settings, readingParameters(), one);
    for (const auto& [key, list] : fileSettings)
        for (const fs::path& source : sourcesIn(entry.list(list), folder, checksums))
            recording.settings[key] = source.string();
    entry.finish();
    return recording;
}

void takeRecordings(Study& study, Section& top, const fs::path& file, const fs::path& folder) {
    const std::array common{study.recordings[0].settings, study.other[0].settings};
    study.recordings.clear();
    study.other.clear();
    for (const Section& entry : top.list("recordings"))
        study.recordings.push_back(recordingIn(entry, common[0], folder, study.checksums));
    for (const Section& entry : top.list("other_recordings"))
        study.other.push_back(recordingIn(entry, common[1], folder, study.checksums));
    if (study.recordings.empty()) study.recordings = {{.settings = common[0]}};
    for (std::vector<RecordingEntry>* set : {&study.recordings, &study.other}) {
        if (set->size() < 2) continue;
        if (std::ranges::count(*set, Files(), &RecordingEntry::files) > 0)
            throw Error(file.string() + ": one of its recordings has no files.");
        nameApart(*set);
    }
}

std::string requestText(const Request& request) {
    std::string text =
        fmt::format("\n[[requests]]\nkind = {}\nname = {}\n", toToml(request.kind), toToml(request.name));
    if (!request.axes.empty() || request.design != SweepSettings()) text += sweepBody(request.sweep(), "requests.vary");
    return text + scenarioText(request.scenario, "requests.scenario");
}

Request requestIn(Section entry, const fs::path& folder) {
    const std::string place = entry.values().at(0).place;
    auto kind = entry.take<std::string>("kind");
    auto name = entry.take<std::string>("name");
    if (std::ranges::count(Request::kinds, kind) == 0)
        throw Error(fmt::format("{}: a study cannot ask for {}.", place, inQuotes(kind)));
    const Scenario scenario = scenarioIn(entry.table("scenario"));
    const Sweep varied = sweepFrom(entry.values(), scenario, folder);
    return {std::move(kind), std::move(name), varied.scenario, varied.settings, varied.axes};
}

std::string figureText(const PaperFigure& figure) {
    std::string text = fmt::format("\n[[figures]]\nname = {}\npanels = {}\n\n[figures.set]\n{}", toToml(figure.name),
                                   toToml(joined(figure.panels)), toTomlLines(figure.settings));
    for (const auto& [panel, settings] : figure.laterPanels)
        text += fmt::format("\n[figures.panel_{}]\n{}", panel + 1, toTomlLines(settings));
    return text;
}

PaperFigure figureIn(Section entry) {
    PaperFigure figure{entry.take<std::string>("name"), namesIn(entry.take<std::string>("panels"))};
    const Section ofSheet = entry.table("set");
    for (const Assignment& one : ofSheet.values())
        assign(figure.settings, parametersOf<FigureSettings, PanelSettings>(), one);
    for (std::size_t panel = 1; panel < figure.panels.size(); ++panel) {
        const Section own = entry.table(fmt::format("panel_{}", panel + 1));
        for (const Assignment& one : own.values())
            assign(figure.laterPanels[panel], parametersOf<PanelSettings>(), one);
    }
    entry.finish();
    return figure;
}

/// All of a study. Its file and its fingerprint are both this, so whatever is saved also counts for a result's key.
std::string studyText(const Study& study, const SourceText& sourceText) {
    std::string text = fmt::format("like_data = {}\n", study.likeData);
    for (const RecordingEntry& one : study.recordings) text += recordingText(one, "recordings", sourceText);
    for (const RecordingEntry& one : study.other) text += recordingText(one, "other_recordings", sourceText);
    Settings settings = study.settings;
    settings.erase("figure.ground");
    if (!study.ground().empty()) text += "\n[[ground]]\n" + sourceText(study.ground());
    text += settingsText("", settings, studyParameters()) + scenarioText(study.scenario, "scenario");
    for (const Scenario& kept : study.kept) text += scenarioText(kept, "kept", true);
    for (const Request& request : study.requests) text += requestText(request);
    for (const PaperFigure& figure : study.figures) text += figureText(figure);
    return text;
}

fs::path folderOf(const fs::path& file) {
    return weakly_canonical(absolute(file)).parent_path();
}

} // namespace

bool isStudyFile(const fs::path& file) {
    return lowered(file.extension().string()) == ".drover";
}

std::string studyFileText(const Study& study, const fs::path& file) {
    const auto sourceText = [&, folder = folderOf(file)](const fs::path& source) {
        const fs::path whole = absolute(source).lexically_normal();
        const fs::path relative =
            (weakly_canonical(whole.parent_path()) / whole.filename()).lexically_proximate(folder);
        return fmt::format("path = {}\nchecksum = {}\n", toToml(relative.generic_string()),
                           toToml(checksumIn(study, source)));
    };
    return fmt::format("# A Drover study. `drover run` rebuilds its results.\nformat = {}\nversion = {}\n{}"
                       "\n[end]\ncomplete = true # shows that the file was not cut short\n",
                       fileFormat, toToml(programVersion()), studyText(study, sourceText));
}

void saveStudy(const Study& study, const fs::path& file) {
    writeFile(file, studyFileText(study, file));
}

std::string fingerprintOf(const Study& study) {
    // Folders are conditions if there are several. The name of the only one changes when a study is moved.
    std::set<fs::path> folders;
    for (const std::vector<RecordingEntry>* set : {&study.recordings, &study.other})
        for (const RecordingEntry& one : *set)
            std::ranges::transform(one.files, std::inserter(folders, folders.end()), folderNameOf);
    return studyText(study, [&](const fs::path& source) {
        std::string text = checksumIn(study, source);
        text += ' ' + (text.empty() ? source : lastPartOf(source)).string();
        if (folders.size() > 1) text += ' ' + folderNameOf(source).string();
        for (const fs::path& companion : companionsOf(source)) text += ' ' + checksumIn(study, companion);
        return text;
    });
}

OpenedStudy loadStudy(const fs::path& file, const std::function<void(Study&)>& findSources) {
    const auto [format, values] = readVersionedToml(file, Lists::numbered);
    Section top(format == 1 ? studyValuesFrom1(values) : values);
    if (!top.take<bool>("end.complete"))
        throw Error(file.string() + ": this is not a study, or it was cut short: it lacks its last table, [end].");
    OpenedStudy opened;
    Study& study = opened.study;
    if (const auto version = top.take<std::string>("version"); version != programVersion())
        opened.warnings.push_back({"other_version", fmt::format("The study was saved by Drover {}, and this is {}.",
                                                                inQuotes(version), programVersion())});
    study.likeData = top.take<bool>("like_data");
    study.other.emplace_back(); // to take the settings that are for any recording
    takeSettings(study, top);
    takeRecordings(study, top, file, folderOf(file));
    for (const fs::path& ground : sourcesIn(top.list("ground"), folderOf(file), study.checksums))
        study.settings["figure.ground"] = ground.string();
    study.scenario = scenarioIn(top.table("scenario"));
    for (const Section& kept : top.list("kept")) study.kept.push_back(scenarioIn(kept));
    for (const Section& entry : top.list("requests")) study.ask(requestIn(entry, folderOf(file)));
    for (const Section& entry : top.list("figures")) study.figures.push_back(figureIn(entry));
    top.finish();
    if (findSources) findSources(study);
    if (format == 1) completeStudyFrom1(study, file);
    return opened;
}

} // namespace drover
