#include "analysis/study/study_file.h"

#include "analysis/figures/figure_settings.h"
#include "analysis/study/study_migration.h"
#include "analysis/study/summary.h"
#include "analysis/sweep/sweep_file.h"
#include "core/base/safe_file.h"
#include "core/base/text.h"
#include "core/base/toml_file.h"

#include <fmt/format.h>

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

std::string sourcesText(const Study& study, const SourceText& textOf) {
    std::string text;
    const auto add = [&](const char* table, const fs::path& source) {
        text += fmt::format("\n[[{}]]\n{}", table, textOf(source));
    };
    for (const fs::path& source : study.data) add("data", source);
    for (const fs::path& source : study.other) add("other_data", source);
    for (const auto& [key, table] : fileSettings)
        if (const std::string file = study.fileSetting(key); !file.empty()) add(table, file);
    return text;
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
    Settings settings = study.settings;
    for (const auto& [key, table] : fileSettings) settings.erase(key);
    std::string text = fmt::format("like_data = {}\n", study.likeData) + sourcesText(study, sourceText) +
                       settingsText("", settings, studyParameters()) + scenarioText(study.scenario, "scenario");
    for (const Scenario& kept : study.kept) text += scenarioText(kept, "kept", true);
    for (const Request& request : study.requests) text += requestText(request);
    for (const PaperFigure& figure : study.figures) text += figureText(figure);
    return text;
}

fs::path folderOf(const fs::path& file) {
    return weakly_canonical(absolute(file)).parent_path();
}

fs::path lastPartOf(const fs::path& source) {
    return source.has_filename() ? source.filename() : source.parent_path().filename();
}

} // namespace

bool isStudyFile(const fs::path& file) {
    return lowered(file.extension().string()) == ".drover";
}

void saveStudy(const Study& study, const fs::path& file) {
    const auto sourceText = [&, folder = folderOf(file)](const fs::path& source) {
        const fs::path whole = absolute(source).lexically_normal();
        const fs::path relative =
            (weakly_canonical(whole.parent_path()) / whole.filename()).lexically_proximate(folder);
        return fmt::format("path = {}\nchecksum = {}\n", toToml(relative.generic_string()),
                           toToml(checksumIn(study, source)));
    };
    writeFile(file, fmt::format("# A Drover study. `drover run` rebuilds its results.\nformat = {}\nversion = {}\n{}"
                                "\n[end]\ncomplete = true # shows that the file was not cut short\n",
                                fileFormat, toToml(programVersion()), studyText(study, sourceText)));
}

std::string fingerprintOf(const Study& study) {
    return studyText(study, [&](const fs::path& source) {
        std::string text = checksumIn(study, source);
        text += ' ' + (text.empty() ? source : lastPartOf(source)).string();
        for (const fs::path& companion : companionsOf(source)) text += ' ' + checksumIn(study, companion);
        return text;
    });
}

OpenedStudy loadStudy(const fs::path& file) {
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
    takeSettings(study, top);
    study.data = sourcesIn(top.list("data"), folderOf(file), study.checksums);
    study.other = sourcesIn(top.list("other_data"), folderOf(file), study.checksums);
    for (const auto& [key, table] : fileSettings)
        for (const fs::path& source : sourcesIn(top.list(table), folderOf(file), study.checksums))
            study.settings[key] = source.string();
    study.scenario = scenarioIn(top.table("scenario"));
    for (const Section& kept : top.list("kept")) study.kept.push_back(scenarioIn(kept));
    for (const Section& entry : top.list("requests")) study.ask(requestIn(entry, folderOf(file)));
    for (const Section& entry : top.list("figures")) study.figures.push_back(figureIn(entry));
    if (format == 1) finishMigrationFrom1(study, values);
    top.finish();
    return opened;
}

std::vector<fs::path> missingSources(const Study& study) {
    std::vector<fs::path> sources = study.sources();
    std::erase_if(sources, [](const fs::path& source) {
        std::error_code unreadable;
        return exists(source, unreadable);
    });
    return sources;
}

void relink(Study& study, const fs::path& source, const fs::path& now) {
    std::ranges::replace(study.data, source, now);
    std::ranges::replace(study.other, source, now);
    for (const auto& [key, table] : fileSettings)
        if (study.fileSetting(key) == source) study.settings[key] = now.string();
    if (auto known = study.checksums.extract(source)) study.checksums[now] = known.mapped();
}

void relinkIn(Study& study, const fs::path& folder) {
    std::error_code unreadable;
    for (const fs::path& source : missingSources(study))
        if (exists(folder / lastPartOf(source), unreadable)) relink(study, source, folder / lastPartOf(source));
}

Warnings verifySources(Study& study, Progress& progress) {
    Warnings warnings;
    Checksums now;
    for (const fs::path& source : study.sources()) {
        progress.begin("Checking " + lastPartOf(source).string());
        now[source] = checksumOf(source, progress);
        for (const fs::path& companion : companionsOf(source)) now[companion] = checksumOf(companion, progress);
        if (const auto known = study.checksums.find(source);
            known != study.checksums.end() && known->second != now[source])
            warnings.push_back(
                {"data_changed",
                 fmt::format("{} has changed since the study was saved, so the results may not be the same.",
                             lastPartOf(source).string())});
    }
    study.checksums = std::move(now);
    return warnings;
}

void exportBundle(Study study, const fs::path& folder, const std::string& name, Progress& progress) {
    if (std::error_code absent; exists(folder, absent) && !fs::is_empty(folder))
        throw Error(folder.string() + ": a bundle needs a new or an empty folder.");
    const std::vector<fs::path> sources = study.sources();
    std::vector<std::vector<fs::path>> files(sources.size()); // listed first, as the bundle may lie inside a source
    std::ranges::transform(sources, files.begin(), filesOf);
    std::vector<fs::path> parents;
    for (std::size_t s = 0; s < sources.size(); ++s) {
        const fs::path& source = sources[s];
        progress.begin("Copying " + lastPartOf(source).string());
        if (std::ranges::count(parents, source.parent_path()) == 0) parents.push_back(source.parent_path());
        const fs::path copy = folder / "data" /
                              std::to_string(std::ranges::find(parents, source.parent_path()) - parents.begin() + 1) /
                              lastPartOf(source);
        std::ranges::copy(companionsOf(source), std::back_inserter(files[s]));
        for (const fs::path& file : files[s]) {
            progress.check();
            const fs::path target =
                is_directory(source) ? copy / file.lexically_relative(source) : copy.parent_path() / file.filename();
            create_directories(target.parent_path());
            copy_file(file, target, fs::copy_options::skip_existing);
        }
        relink(study, source, copy);
    }
    saveStudy(study, folder / (name + ".drover"));
}

} // namespace drover
