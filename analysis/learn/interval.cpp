#include "analysis/learn/interval.h"

#include "analysis/run/pieces.h"
#include "analysis/run/step_runs.h"
#include "core/base/error.h"
#include "core/base/statistics.h"

#include <set>
#include <utility>

namespace drover {

namespace {

constexpr std::size_t fewestIntervalSamples = 100;
constexpr double leastMemory = 0.85; ///< as of a turn of about 30° from one interval to the next

IntervalTrial tryInterval(const Tracks& tracks, std::int64_t frames, const Cadence& cadence, double jitter) {
    const std::vector<StepRun> runs = stepRunsOf(tracks, frames * cadence.stride);
    IntervalTrial trial{frames, static_cast<double>(frames) * cadence.interval, runs.size()};
    if (runs.empty()) return trial;
    const std::array<double, 3> covariances = changeCovariances(runs);
    const auto meanOver = [&](const auto& of) { return momentsOf(valuesOf(runs, of)).mean; };
    const double usualStep = quantile(runs, [](const StepRun& run) { return length(run[0]); }, 0.5);
    const double usualChange = meanOver([](const StepRun& run) { return length(run[1] - run[0]); });
    trial.jitterShare = std::fmin(1, 6 * square(jitter) / covariances[0]);
    trial.smoothness = std::fmax(-1, covariances[1] / covariances[0]);
    trial.straightShare = std::fmax(0, meanOver([&](const StepRun& run) {
                                        return length(run[0]) <= usualStep / 2
                                                   ? missing
                                                   : static_cast<double>(length(run[1] - run[0]) <= 0.08 * usualChange);
                                    }));
    trial.memory = meanOver([](const StepRun& run) { return dot(run[0], run[1]); }) /
                   meanOver([](const StepRun& run) { return lengthSquared(run[0]); });
    return trial;
}

} // namespace

IntervalChoice chooseInterval(const Tracks& tracks, double jitter, std::optional<double> wanted) {
    const Cadence cadence = cadenceOf(tracks);
    const std::int64_t usual =
        wanted ? std::max<std::int64_t>(1, std::llround(*wanted / cadence.interval)) : framesInHalfASecond(tracks);
    std::set<std::int64_t> candidates{1};
    for (const double factor : {0.1, 0.2, 0.4, 0.6, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 10.0})
        candidates.insert(std::max<std::int64_t>(1, std::llround(factor * static_cast<double>(usual))));
    IntervalChoice choice{.jitter = jitter};
    for (const std::int64_t frames : candidates)
        choice.tried.push_back(tryInterval(tracks, frames, cadence, choice.jitter));
    // Between reports that are n frames apart, n − 1 of n changes are none.
    const double straight = choice.tried[0].straightShare;
    for (IntervalTrial& trial : choice.tried)
        trial.withinReports = straight > 0.4 && static_cast<double>(trial.frames) < 0.85 / (1 - straight);
    // An interval that only a few tracks outlast would describe only those.
    const std::size_t fewest = std::max(fewestIntervalSamples, wanted ? 0 : choice.tried[0].samples / 4);
    std::erase_if(choice.tried, [&](const IntervalTrial& trial) { return trial.samples < fewest; });
    if (choice.tried.empty() || (wanted && choice.tried.back().frames < usual))
        throw Error(
            "No rules can be learned: it takes at least 100 times that an animal is followed through two intervals "
            "in a row. The tracks may be too short or too broken, or learn.interval too long.");

    auto at = std::prev(std::ranges::upper_bound(choice.tried, usual, {}, &IntervalTrial::frames));
    const auto longer = std::find_if(at, choice.tried.end(), std::mem_fn(&IntervalTrial::isResolved));
    choice.reason = at->frames < usual ? "the tracks are too short for a longer one" : "the recording resolves it";
    if (wanted) {
        choice.reason = "it was given";
    } else if (longer == choice.tried.end()) {
        if (at->jitterShare > 0.35) at = std::ranges::min_element(choice.tried, {}, &IntervalTrial::jitterShare);
        choice.reason = "no interval is free of both jitter and smoothing, and this comes nearest";
    } else if (longer != at) {
        choice.reason = std::prev(longer)->jitterShare > 0.35
                            ? "over a shorter one, jitter is much of the change"
                            : "over a shorter one, the tracks look interpolated or smoothed";
        at = longer;
    }
    for (; !wanted && at != choice.tried.begin() && at->memory < leastMemory && std::prev(at)->isResolved(); --at)
        choice.reason = "a longer one would hide their turns";
    choice.chosen = *at;
    return choice;
}

} // namespace drover
