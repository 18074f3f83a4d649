#include "core/sim/scenario_file.h"

#include "core/base/registry.h"
#include "core/base/toml_file.h"
#include "core/sim/mapped_field.h"
#include "core/sim/scenario_migration.h"

#include <fmt/format.h>

namespace drover {

namespace {

bool hasTheDefaultField(const Scenario& scenario) {
    Scenario bare = scenario;
    bare.unset("field.");
    const Settings defaults = bare.complete();
    return std::ranges::all_of(scenario.given(), [&](const auto& setting) {
        return !setting.first.starts_with("field.") ||
               (defaults.contains(setting.first) && defaults.at(setting.first) == setting.second);
    });
}

} // namespace

BuiltInScenario builtIn(std::string name, std::string_view toml) {
    return {std::move(name), std::string(trimmed(toml.substr(1, toml.find('\n') - 1))), toml};
}

const std::vector<BuiltInScenario>& builtInScenarios() {
    static const std::vector<BuiltInScenario> scenarios{
#include "built_in_scenarios.inc"
    };
    return scenarios;
}

Scenario loadScenario(const std::string& nameOrFile) {
    const std::filesystem::path file(nameOrFile);
    const bool isBuiltIn = std::ranges::count(builtInScenarios(), nameOrFile, &BuiltInScenario::name) > 0;
    std::error_code unreadable;
    Scenario scenario;
    if (!isBuiltIn && (file.has_extension() || file.has_parent_path() || is_regular_file(file, unreadable))) {
        auto [format, assignments] = readVersionedToml(file);
        if (format == 1) migrateScenarioFrom1(assignments);
        if (std::ranges::count(assignments, "intercept", &Assignment::key) > 0)
            throw Error(nameOrFile +
                        ": this is a law, where a scenario is needed. Name a scenario, and pass it with --law.");
        findOutlineIn(absolute(file).parent_path(), assignments);
        scenario.assign(assignments);
        scenario.name = file.filename().string();
        // A calibration writes out the default field, though nobody chose it.
        if (scenario.read<HerdSettings>().calibrated && hasTheDefaultField(scenario)) scenario.fieldGiven = false;
        return scenario;
    }
    scenario.assign(parseToml(entryNamed(builtInScenarios(), nameOrFile, "built-in scenario").toml, nameOrFile));
    scenario.name = nameOrFile;
    scenario.fieldGiven = false;
    return scenario;
}

std::string scenarioFileText(const Scenario& scenario) {
    Settings settings = scenario.complete();
    if (!readLaw(settings).exists())
        std::erase_if(settings, [](const auto& setting) { return setting.first.starts_with("law."); });
    if (scenario.read<PlausibleSettings>().values.empty())
        std::erase_if(settings, [](const auto& setting) { return setting.first.starts_with("plausible."); });
    // Unless it was chosen, it must go on following the number of animals.
    if (!scenario.read<HerdSettings>().startRadius) settings.erase("herd.start_radius");
    const bool replays = scenario.strategy().followsRecording;
    const char* note = replays ? " Its start and its dogs come from a recording: run it with --like." : "";
    return fmt::format("# A Drover scenario.{}\n{}", note, toToml(settings, scenario.parameters()));
}

} // namespace drover
