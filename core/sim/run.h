#pragma once

#include "core/base/progress.h"
#include "core/base/safe_file.h"
#include "core/sim/failure.h"
#include "core/sim/recorder.h"

#include <filesystem>
#include <functional>

namespace drover {

/// A run may keep this many rows in memory at most.
inline constexpr double mostRecordedRows = 1e8;

/// Where a long run writes its tracks as it goes.
struct Streaming {
    /// Opens the table, has `fill` write it, and commits it. Empty to keep every row in memory.
    std::function<void(const std::function<void(SafeFile&)>& fill)> write;
    double rowsKept = 5e6; ///< a run that may record more is streamed, and keeps only every n-th frame
};

struct Outcome {
    std::optional<bool> success; ///< none if there is no goal
    std::int64_t steps = 0;
    double time = 0;
    Failure failure = Failure::none;

    static Outcome of(const Simulation& simulation, const FailureWatch& watch);
};

struct RunResult {
    Tracks tracks;
    Outcome outcome;
    std::string stateHash;
    bool streamed = false;
};

/// Runs to the goal or to the limit of its steps or time. The law acts only if its input has been found.
RunResult runScenario(const Scenario& scenario, Progress& progress, const Streaming& streaming = {});

/// The same, recorded as the one clip of `trial`. Leaves the result's tracks empty.
RunResult runScenario(const Scenario& scenario, Recorder& recorder, std::string_view trial, Progress& progress);

/// A recorder with the scenario's precision, period and units.
Recorder recorderFor(const Scenario& scenario);

} // namespace drover
