#include "analysis/sweep/sweep_file.h"

#include "core/base/registry.h"
#include "core/base/toml_file.h"
#include "core/sim/mapped_field.h"

#include <fmt/format.h>

#include <regex>

namespace drover {
namespace {

/// What a file says of one varied key.
struct Varied {
    std::string key;
    std::string place;
    std::vector<Value> values;
    Settings range;
};

const Catalog& rangeKeys() {
    static const Catalog keys{{.key = "from"},
                              {.key = "to"},
                              {.key = "count", .range = {1, 10'000}, .kind = Kind::integer},
                              {.key = "log", .kind = Kind::flag}};
    return keys;
}

void addVaried(std::vector<Varied>& all, const Assignment& assignment) {
    const std::string path = assignment.key.substr(assignment.key.find('.') + 1);
    const std::size_t end = path.find('.', path.find('.') + 1);
    const std::string key = path.substr(0, end);
    auto varied = std::ranges::find(all, key, &Varied::key);
    if (varied == all.end()) varied = all.insert(varied, {key, assignment.place});
    if (assignment.value == Value(Rows()) && end == std::string::npos) return; // an empty list
    if (end == std::string::npos || path[end + 1] == '#')
        varied->values.push_back(assignment.value);
    else
        assign(varied->range, rangeKeys(), {path.substr(end + 1), assignment.value, assignment.place});
}

SweepAxis axisOf(const Varied& varied, const Sweep& sweep) {
    try {
        Parameter parameter = sweptParameter(sweep.scenario, varied.key);
        if (varied.range.empty()) return listedAxis(parameter, varied.values);
        const bool needsCount = sweep.settings.design != Design::latin;
        if (!varied.range.contains("from") || !varied.range.contains("to") ||
            (needsCount && !varied.range.contains("count")))
            throw UsageError(varied.key + " needs a list, or { from = …, to = …, count = … }.");
        Settings range = varied.range;
        range.insert({{"count", std::int64_t{6}}, {"log", false}});
        return rangedAxis(parameter, {std::get<double>(range.at("from")), std::get<double>(range.at("to"))},
                          std::get<std::int64_t>(range.at("count")), std::get<bool>(range.at("log")));
    } catch (const UsageError& error) {
        throw Error(varied.place + ": " + error.what());
    }
}

Scenario scenarioNamed(const Assignment& assignment, const std::filesystem::path& folder) {
    const std::string name = std::get<std::string>(checked({.kind = Kind::text}, assignment.value));
    const bool isFile = name.find_first_of("./") != std::string::npos;
    try {
        return loadScenario(isFile ? (folder / name).string() : name);
    } catch (const Error& error) {
        throw Error(assignment.place + ": " + error.what());
    }
}

} // namespace

const std::vector<BuiltInScenario>& builtInSweeps() {
    static const std::vector<BuiltInScenario> sweeps{
#include "built_in_sweeps.inc"
    };
    return sweeps;
}

Sweep sweepFrom(const std::vector<Assignment>& assignments, Scenario scenario, const std::filesystem::path& folder) {
    Catalog top = parametersOf<SweepSettings>();
    for (Parameter& parameter : top) parameter.key.erase(0, parameter.key.find('.') + 1);
    top.push_back({.key = "scenario", .kind = Kind::text});
    Settings own;
    std::vector<Assignment> fixed;
    std::vector<Varied> varied;
    for (const Assignment& assignment : assignments) {
        if (assignment.key == "scenario")
            scenario = scenarioNamed(assignment, folder);
        else if (assignment.key.starts_with("set."))
            fixed.push_back({assignment.key.substr(4), assignment.value, assignment.place});
        else if (assignment.key.starts_with("vary."))
            addVaried(varied, assignment);
        else if (const std::size_t dot = assignment.key.find('.'); dot != std::string::npos)
            throw Error(fmt::format("{}: a sweep has the tables [set] and [vary], but none named {}.", assignment.place,
                                    inQuotes(assignment.key.substr(0, dot))));
        else
            assign(own, top, assignment);
    }
    Settings settings;
    for (const auto& [key, value] : own) settings["sweep." + key] = value;
    findOutlineIn(absolute(folder / "."), fixed);
    scenario.assign(fixed);
    Sweep sweep{.scenario = std::move(scenario), .settings = readSettings<SweepSettings>(settings)};
    for (const Varied& one : varied) sweep.axes.push_back(axisOf(one, sweep));
    return sweep;
}

Sweep loadSweep(const std::string& nameOrFile) {
    const std::filesystem::path file(nameOrFile);
    std::error_code unreadable;
    const bool isFile = file.has_extension() || file.has_parent_path() || is_regular_file(file, unreadable);
    const std::vector<Assignment> assignments =
        isFile ? readToml(file, Lists::numbered)
               : parseToml(entryNamed(builtInSweeps(), nameOrFile, "built-in sweep").toml, nameOrFile, Lists::numbered);
    if (std::ranges::none_of(
            assignments, [](const Assignment& one) { return one.key == "scenario" || one.key.starts_with("set."); }))
        throw Error(nameOrFile + ": a sweep needs a line such as scenario = \"drive-north\".");
    Sweep sweep = sweepFrom(assignments, {}, file.parent_path());
    sweep.name = file.stem().string();
    return sweep;
}

std::string sweepBody(const Sweep& sweep, const std::string& varyTable) {
    Settings settings;
    writeSettings(sweep.settings, settings);
    std::string text;
    for (const auto& [key, value] : settings)
        text += fmt::format("{} = {}\n", key.substr(key.find('.') + 1), toToml(value));
    text += fmt::format("\n[{}]\n", varyTable);
    for (const SweepAxis& axis : sweep.axes) {
        std::vector<std::string> values(axis.values.size());
        std::ranges::transform(axis.values, values.begin(), [](const Value& value) { return toToml(value); });
        if (axis.range)
            text += fmt::format("\"{}\" = {{ from = {}, to = {}, count = {}, log = {} }}\n", axis.key, axis.range->low,
                                axis.range->high, values.size(), axis.logarithmic);
        else
            text += fmt::format("\"{}\" = [{}]\n", axis.key, joined(values));
    }
    return text;
}

std::string toToml(const Sweep& sweep) {
    return fmt::format("format = {}\n{}\n[set]\n\"herd.model\" = {}\n{}", fileFormat, sweepBody(sweep, "vary"),
                       toToml(sweep.scenario.model().name), [&] {
                           Settings rest = sweep.scenario.given();
                           rest.erase("herd.model");
                           return toTomlLines(rest);
                       }());
}

std::string valuesText(const SweepAxis& axis) {
    if (axis.range)
        return fmt::format("{} to {} in {}{}", axis.range->low, axis.range->high, axis.values.size(),
                           axis.logarithmic ? " log" : "");
    std::vector<std::string> values(axis.values.size());
    std::ranges::transform(axis.values, values.begin(), plainText);
    return joined(values, values[0].starts_with('[') ? "; " : ", ");
}

SweepAxis typedAxis(const Scenario& scenario, const std::string& key, const std::string& text) {
    const Parameter parameter = sweptParameter(scenario, key);
    const std::string typed(trimmed(text));
    if (std::smatch parts;
        typed.size() < 200 &&
        std::regex_match(typed, parts, std::regex(R"((\S+) +to +(\S+)(?: +in +([1-9]\d{0,3}))?( +log)?)"))) {
        const auto end = [&](int part) { return std::get<double>(checked({.key = key}, parts.str(part))); };
        return rangedAxis(parameter, {end(1), end(2)}, parts[3].matched ? std::stoul(parts[3]) : 5, parts[4].matched);
    }
    std::vector<Value> values;
    for (const std::string_view part : split(typed, parameter.kind >= Kind::pair ? ';' : ','))
        if (!trimmed(part).empty()) values.emplace_back(std::string(trimmed(part)));
    return listedAxis(parameter, values);
}

} // namespace drover
