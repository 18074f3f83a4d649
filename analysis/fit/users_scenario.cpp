#include "analysis/fit/users_scenario.h"

#include <algorithm>

namespace drover {
namespace {

Value stretched(Value value, double factor, const Range& allowed) {
    const auto stretch = [&](double& number) { number = allowed.clamp(factor * number); };
    if (auto* number = std::get_if<double>(&value)) stretch(*number);
    if (auto* pair = std::get_if<Pair>(&value)) std::ranges::for_each(*pair, stretch);
    if (auto* rows = std::get_if<Rows>(&value))
        for (std::vector<double>& row : *rows) std::ranges::for_each(row, stretch);
    return value;
}

/// A model's and a strategy's own numbers follow the herd's scale by themselves.
std::vector<Assignment> layoutAt(const Scenario& own, Scale scale) {
    Settings given = own.given();
    given.try_emplace("goal.radius", own.read<GoalSettings>().radius);
    std::vector<Assignment> assignments;
    for (const Parameter& one :
         parametersOf<FieldSettings, GoalSettings, HerdSettings, DogSettings, DogLimits, SightSettings>())
        if (const Dimension dimension = one.kind == Kind::rows ? dimensions::length : one.unit.dimension;
            given.contains(one.key) && dimension != Dimension())
            assignments.push_back({one.key, stretched(given.at(one.key), scale.factorFor(dimension), one.range)});
    return assignments;
}

} // namespace

Scenario inUsersScenario(Scenario own, const Scenario& fitted) {
    const bool fieldGiven = own.fieldGiven;
    if (own.read<RunSettings>().units() != fitted.read<RunSettings>().units())
        own.assign(layoutAt(own, fitted.read<HerdSettings>().scale()));
    for (const char* section : {"law.", "plausible.", "judged."}) own.unset(section);
    if (!own.strategy().ofUser) own.write(Briefing()); // it was about another herd
    const Catalog catalog = fitted.parameters();
    std::vector<Assignment> assignments;
    for (const auto& [key, value] : fitted.given()) {
        const Meaning meaning = meaningOf(catalog, key);
        if ((key.starts_with("herd.") && meaning != Meaning::startPlace) || key.starts_with("law.") ||
            key.starts_with("plausible.") || meaning == Meaning::unitName)
            assignments.push_back({key, value});
    }
    own.assign(assignments);
    own.fieldGiven = fieldGiven;
    own.name = "calibrated " + own.model().name;
    return own;
}

Scenario withKeysOf(Scenario scenario, const Scenario& other, std::string_view section) {
    std::vector<Assignment> assignments;
    for (const auto& [key, value] : other.given())
        if (key.starts_with(section) && key != "dogs.count" && key != "herd.count" && key != "herd.start_radius")
            assignments.push_back({key, value});
    scenario.assign(assignments);
    return scenario;
}

} // namespace drover
