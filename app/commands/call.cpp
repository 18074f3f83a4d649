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

Study Call::studyOfData() const {
    Study study{.data = {arguments.begin(), arguments.end()}, .scenario = loadScenario("pasture")};
    study.assign(assignments());
    return study;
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
