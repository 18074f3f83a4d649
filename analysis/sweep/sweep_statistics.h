#pragma once

#include "analysis/sweep/sweep_runner.h"
#include "core/base/statistics.h"
#include "core/base/table.h"

namespace drover {

/// A value and its 95 % interval.
struct Bounded {
    double value = missing;
    Range interval{missing, missing};
};

/// What can be summed up over runs: "success", "time", "splits", the group measures and "arrived".
std::vector<std::string> sweepQuantities();
std::string quantityLabel(const std::string& quantity, const Units& units);
/// The same without its unit.
std::string quantityTitle(const std::string& quantity);

/// Over some runs, without the failed ones. Success is a share, with Wilson's interval. Time is the median, with the
/// interval of the order statistics; a run that timed out counts as endless, so it may be infinite. The rest are means.
/// Runs of one plausible herd are not independent, which widens the intervals of shares and means.
Bounded summariseRuns(const SweepResults& results, std::span<const std::size_t> runs, const std::string& quantity);

/// The values of an axis. A Latin hypercube's samples each count for the nearest of the range's even steps.
struct Levels {
    std::vector<std::string> names;
    std::vector<double> numbers; ///< empty unless the values are numbers
    std::vector<std::size_t> ofCell;

    /// Without an axis, there is one level.
    static Levels of(const SweepPlan& plan, std::optional<std::size_t> axis);
};

/// The runs at each level of `a`, and within that of `b`. Where that pools cells, only finished replicates count.
std::vector<std::vector<std::vector<std::size_t>>> runsByLevel(const SweepResults& results, const Levels& a,
                                                               const Levels& b);

/// runs.csv: the runs that have been made, in their order.
Table runsTable(const SweepResults& results, std::span<const std::size_t> only = {});
/// One row a cell.
Table cellsTable(const SweepResults& results);

/// How many runs missed their goal for each cause.
using Failures = std::map<Failure, std::size_t>;
Failures failuresAmong(const SweepResults& results, std::span<const std::size_t> runs);
/// A sentence; empty if there are none.
std::string failuresInWords(const Failures& failures);

} // namespace drover
