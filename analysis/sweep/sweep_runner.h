#pragma once

#include "analysis/sweep/journal.h"

namespace drover {

/// Every `count`th run, from the `index`th on, counted from 1.
struct Shard {
    std::size_t index = 1;
    std::size_t count = 1;

    bool has(std::size_t run) const { return (run + 1) % count == index % count; }
};

struct SweepResults {
    SweepPlan plan;
    RunRows rows;

    std::size_t done() const {
        return static_cast<std::size_t>(std::ranges::count(rows, true, &std::optional<RunRow>::has_value));
    }
    bool complete() const { return done() == rows.size(); }
    /// By replicate: whether it has been made in every cell.
    std::vector<bool> finishedReplicates() const;
    /// The runs of `shard` that have not been made.
    std::vector<std::size_t> missingOf(Shard shard) const;
};

/// Seconds for `runs` runs on all threads, from a few pilot runs that are cut short if they are long.
double estimateSeconds(const SweepPlan& plan, std::size_t runs, Progress& progress);
/// "1,800 runs, about 2 min on 2 threads".
std::string estimateText(std::size_t runs, double seconds);

/// Makes the runs of `shard` that the journal lacks, on all threads, and returns all that the journal then holds.
/// An interruption of `progress` pauses it. `watch` is shown the results so far now and then, on any thread.
SweepResults runSweep(const SweepPlan& plan, Journal& journal, Shard shard, Progress& progress,
                      const std::function<void(const SweepResults&)>& watch = {});

} // namespace drover
