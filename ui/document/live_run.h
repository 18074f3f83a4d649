#pragma once

#include "analysis/measure/group_measures.h"
#include "core/base/progress.h"
#include "core/sim/failure.h"
#include "core/tracks/tracks.h"

#include <condition_variable>
#include <deque>
#include <thread>

namespace drover {

struct LiveShot : Snapshot {
    FrameMeasures measures;
};

/// One worker owns the running Simulation. Edits wait between steps and are logged by step, so that a run can
/// be replayed. Others see only immutable snapshots, of which the latest are kept as a bounded recording.
class LiveRun {
public:
    using Shot = std::shared_ptr<const LiveShot>;

    struct Edit {
        std::int64_t step = 0; ///< taken before the step that follows this one
        std::optional<Scenario> scenario;
        std::optional<Handling> handling;
    };

    struct Status {
        Range times = Range::none(); ///< of the snapshots that are kept
        double timeStep = 1;
        std::optional<double> arrival;   ///< when the goal was first reached
        Failure failure = Failure::none; ///< why that was not within the time allowed, once this is over
        double timeAllowed = 0;
        std::string error;

        /// As what follows "The herd".
        std::string outcomeInWords(const std::string& timeUnit) const;
    };

    /// The oldest snapshots are dropped to keep within `memoryLimit` bytes.
    explicit LiveRun(std::size_t memoryLimit = std::size_t{256} << 20U);

    void restart(const Scenario& scenario);
    void retune(const Scenario& scenario);
    void handle(const Handling& handling);
    /// The worker steps until it has a snapshot at or after `time`.
    void runUntil(double time);

    Status status() const;
    /// The kept snapshots from the last one at or before `from` to the first one at or after `to`.
    std::vector<Shot> snapshots(double from = -infinity, double to = infinity) const;
    /// The scenario at the start, then every edit that the run has taken.
    std::vector<Edit> edits() const;

private:
    void work(const std::stop_token& stop);
    void keep(Shot snapshot);
    /// Logs the waiting edit, if there is one, and hands it over.
    Edit takeEdit(std::int64_t step);

    const std::size_t memoryLimit_;
    mutable std::mutex mutex_;
    std::condition_variable_any wake_;
    std::optional<Scenario> toStart_;
    Edit toApply_;
    double wantedTime_ = 0;
    std::deque<Shot> kept_;
    std::vector<Edit> edits_;
    Status status_;
    std::jthread worker_; ///< last, so that it stops before the rest is destroyed
};

/// Snapshots of one run of `scenario`, as tracks.
Tracks tracksOf(std::span<const LiveRun::Shot> snapshots, const Scenario& scenario, Progress& progress);

} // namespace drover
