#pragma once

#include "core/sim/run.h"

namespace drover {

/// What one run of a sweep came to.
struct RunRow {
    Outcome outcome;
    std::vector<double> measures; ///< means over the run, in the order of measureEntries
    double splits = missing;
    std::string stateHash;
    std::string error;        ///< why it failed; empty if it ran
    double arrived = missing; ///< the share of the herd that ended in a pen or over the line, if that is the goal
    /// From 1 to 2 for a run that reached its goal, the more the sooner. Under 1 for any other: mostly the share that
    /// arrived, and partly how much of the way the herd's centre came.
    double score = missing;
};

/// Runs to the goal or to its limit, and measures every tenth step after `settle`, and the last.
/// A split is a fall of the largest group under 90 % of the herd.
RunRow runAndMeasure(const Scenario& scenario, std::int64_t settle, Progress& progress);

} // namespace drover
