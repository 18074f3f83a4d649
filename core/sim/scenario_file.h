#pragma once

#include "core/sim/scenario.h"

namespace drover {

struct BuiltInScenario {
    std::string name;
    std::string summary; ///< one line on what to notice
    std::string_view toml;
};

/// The summary is the comment on the first line.
BuiltInScenario builtIn(std::string name, std::string_view toml);

/// The files in resources/scenarios, compiled in.
const std::vector<BuiltInScenario>& builtInScenarios();

/// A built-in scenario by name, or else a TOML file.
Scenario loadScenario(const std::string& nameOrFile);

/// It has every setting, so the file runs the same even if a default changes.
std::string scenarioFileText(const Scenario& scenario);

} // namespace drover
