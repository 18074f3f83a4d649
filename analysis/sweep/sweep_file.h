#pragma once

#include "analysis/sweep/sweep.h"
#include "core/sim/scenario_file.h"

#include <filesystem>

namespace drover {

/// The files in resources/sweeps, compiled in.
const std::vector<BuiltInScenario>& builtInSweeps();

/// A built-in sweep by name, or else a TOML file. Throws Error, naming the file and the line.
Sweep loadSweep(const std::string& nameOrFile);

/// From the values of such a file. It changes `scenario`, unless they name another, which is sought from `folder`.
Sweep sweepFrom(const std::vector<Assignment>& assignments, Scenario scenario, const std::filesystem::path& folder);

/// The top keys, then the table of varied keys under the heading `varyTable`.
std::string sweepBody(const Sweep& sweep, const std::string& varyTable);
/// A whole sweep file that needs no other.
std::string toToml(const Sweep& sweep);

/// As a person types it: "line, arc", or "0.5 to 5 in 4".
std::string valuesText(const SweepAxis& axis);
/// Throws UsageError.
SweepAxis typedAxis(const Scenario& scenario, const std::string& key, const std::string& text);

} // namespace drover
