#include "analysis/study/recording_list.h"
#include "analysis/study/site_files.h"
#include "analysis/study/study_sources.h"
#include "app/commands/command.h"
#include "core/base/text.h"
#include "core/sim/scenario_file.h"

namespace drover {

std::vector<Assignment> Call::assignments() const {
    std::vector<Assignment> all;
    all.reserve(shorthands.size() + sets.size());
    for (const auto& [key, value] : shorthands) all.push_back({key, value, {}});
    for (const std::string_view text : sets) {
        const std::size_t equals = text.find('=');
        if (equals == std::string_view::npos)
            throw UsageError("--set has " + inQuotes(text) + ", but needs KEY=VALUE.");
        std::string_view value = trimmed(text.substr(equals + 1));
        if (value.size() >= 2 && value.starts_with('"') && value.ends_with('"'))
            value = value.substr(1, value.size() - 2);
        all.push_back({lowered(trimmed(text.substr(0, equals))), std::string(value), {}});
    }
    return all;
}

std::vector<Assignment> Call::holdOut(const std::string& key) const {
    const auto trials = option("--hold-out");
    if (!trials) return {};
    if (namesIn(*trials).empty())
        throw UsageError("--hold-out names no trial. Give their names, such as --hold-out 2,5.");
    return {{key, *trials}};
}

std::vector<std::string> Call::formats() const {
    std::vector<std::string> formats;
    if (lowered(figures) == "none") return formats;
    const Parameter format{.key = "--figures", .choices = figureFormats, .kind = Kind::text};
    for (const std::string_view name : split(figures, ','))
        formats.push_back(std::get<std::string>(checked(format, std::string(name))));
    return formats;
}

Study Call::studyOfData() const {
    Study study{.scenario = loadScenario("pasture")};
    open(study, arguments);
    return study;
}

void Call::open(Study& study, const std::vector<std::string>& data, const std::vector<std::string>& other,
                Tables tables) const {
    Files files(data.begin(), data.end());
    std::vector<Assignment> all = files.size() > 1 ? takeSiteFiles(files) : std::vector<Assignment>();
    if (files.empty() && !data.empty())
        throw UsageError("These files are about the ground. Name a recording of the animals too.");
    std::ranges::copy(assignments(), std::back_inserter(all));
    const Warnings passedOver = watched([&](Progress& progress) {
        return openRecordings(study, files, {other.begin(), other.end()}, all, tables, progress);
    });
    for (const Warning& warning : passedOver) host->warn(warning);
}

OpenedStudy Call::savedStudy() const {
    const std::filesystem::path file = arguments.at(0);
    OpenedStudy opened = loadStudy(file, [&](Study& study) {
        for (const std::string& place : every("--relink")) {
            relinkIn(study, place);
            relinkIn(study, std::filesystem::absolute(place).parent_path()); // it may name the data itself
        }
        relinkIn(study, absolute(file).parent_path());
    });
    host->watch([&](Progress& progress) { assignFillingIn(opened.study, assignments(), progress); }, false);
    if (const Files lost = missingSources(opened.study); !lost.empty())
        throw Error(file.string() + ": its data " + lost[0].filename().string() + " is missing from " +
                    lost[0].parent_path().string() +
                    ", where the study's relative path leads. Name the folder that it is in now with --relink.");
    return opened;
}

std::vector<std::string> Call::every(const std::string& flag) const {
    const auto found = options.find(flag);
    return found != options.end() ? found->second : std::vector<std::string>();
}

std::optional<std::string> Call::option(const std::string& flag) const {
    const std::vector<std::string> values = every(flag);
    return values.empty() ? std::nullopt : std::optional(values.back());
}

} // namespace drover
