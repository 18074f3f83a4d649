#include "core/sim/scenario_migration.h"

#include "core/base/error.h"
#include "core/sim/scenario.h"

#include <algorithm>

namespace drover {
namespace {

void tellTheDogs(std::vector<Assignment>& values, const std::string& prefix) {
    std::vector<Assignment> rules;
    for (const Assignment& one : values) {
        const std::string key = one.key.starts_with(prefix) ? one.key.substr(prefix.size()) : "";
        if (findParameter(parametersOf<Briefing>(), key) != nullptr) return;
        if (key == "dogs.strategy" || key == "dogs.count" ||
            (key.starts_with("herd.") && key.find('#') == std::string::npos))
            rules.push_back({key, one.value, one.place});
    }
    Scenario scenario;
    try {
        scenario.assign(rules);
    } catch (const Error&) {
        return; // reading the whole file says why
    }
    if (scenario.read<DogSettings>().count == 0 || scenario.strategy().ofUser ||
        findParameter(scenario.strategy().parameters, "dogs.flight_distance") == nullptr)
        return;
    const HerdTraits traits = scenario.traits();
    const Scale scale = scenario.read<HerdSettings>().bodyScale();
    Settings told;
    writeSettings(Briefing{traits.personalSpace / scale.length, traits.flightDistance / scale.length,
                           traits.drivenSpeed / scale.speed, traits.fleeSpeed / scale.speed},
                  told);
    for (const auto& [key, value] : told) values.push_back({prefix + key, value});
}

} // namespace

bool hasKeyFrom(const std::vector<Assignment>& values, const std::string& start) {
    return std::ranges::any_of(values, [&](const Assignment& one) { return one.key.starts_with(start); });
}

void migrateLawFrom1(std::vector<Assignment>& values, const std::string& prefix) {
    const std::string estimator = prefix + "measured_with.";
    if (hasKeyFrom(values, estimator) && !hasKeyFrom(values, estimator + "orientation"))
        values.push_back({estimator + "orientation", "velocity"});
}

void migrateScenarioFrom1(std::vector<Assignment>& values, const std::string& prefix) {
    migrateLawFrom1(values, prefix + "law.");
    if (!hasKeyFrom(values, prefix + "dogs.recorded")) values.push_back({prefix + "dogs.recorded", "replay"});
    tellTheDogs(values, prefix);
}

} // namespace drover
