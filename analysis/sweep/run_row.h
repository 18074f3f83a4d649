#pragma once

#include "core/sim/run.h"

namespace drover {

/// What one run of a sweep came to.
struct RunRow {
    Outcome outcome;
    std::vector<double> measures; ///< means over the run, in the order of measureEntries
    double splits = missing;
    std::string stateHash;
    std::string error; ///< why it failed; empty if it ran
};

/// Runs to the goal or to run.steps, and measures every tenth step after `settle`, and the last.
/// A split is a fall of the largest group under 90 % of the herd, animals within four personal spaces being one group.
RunRow runAndMeasure(const Scenario& scenario, std::int64_t settle, Progress& progress);

} // namespace drover
