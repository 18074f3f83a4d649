#include "analysis/learn/interval.h"

#include "analysis/run/pieces.h"
#include "core/base/error.h"
#include "core/base/statistics.h"

#include <set>
#include <utility>

namespace drover {

namespace {

constexpr std::size_t mostIntervalSamples = 20'000;
constexpr std::size_t fewestIntervalSamples = 100;

/// Up to four successive steps of an animal; the last two may be NaN.
using StepRun = std::array<Vec2, 4>;

std::vector<StepRun> stepRunsOf(const Tracks& tracks, std::int64_t apart) {
    std::vector<StepRun> runs;
    // An odd stride, so that it does not keep to one phase of tags that report every few frames.
    const std::size_t every =
        tracks.position.size() / mostIntervalSamples < 2 ? 1 : tracks.position.size() / mostIntervalSamples / 6 * 6 + 7;
    for (std::size_t f = 0; f < tracks.frames.size(); f += every) {
        const Piece piece = pieceFrom(tracks, f, apart, 5);
        const Frame& first = tracks.frames[f];
        for (std::size_t start = first.begin; start < first.herdEnd && !tracks.isFilled(start); ++start) {
            StepRun run;
            run.fill({missing, missing});
            for (std::size_t step = 1, last = start; step < piece.size(); ++step) {
                const auto row = tracks.followRow(first, start, tracks.frames[piece[step]]);
                if (!row || tracks.isFilled(*row)) break;
                run[step - 1] =
                    shortest(tracks.position[*row] - tracks.position[std::exchange(last, *row)], tracks.period);
            }
            if (isFinite(run[1])) runs.push_back(run);
        }
    }
    return runs;
}

/// The covariance along one axis of a change of step with that `later` steps on. The largest are capped, as a swap of
/// ids would outweigh the rest.
std::array<double, 3> changeCovariances(std::span<const StepRun> runs) {
    const double cap = quantile(runs, [](const StepRun& run) { return length(run[1] - run[0]); }, 0.995);
    std::array<double, 3> covariances{};
    for (std::size_t later = 0; later < 3; ++later)
        covariances[later] = momentsOf(valuesOf(runs, [&](const StepRun& run) {
                                 return dot(atMost(run[1] - run[0], cap), atMost(run[later + 1] - run[later], cap)) / 2;
                             })).mean;
    return covariances;
}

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

double jitterIn(const Tracks& tracks) {
    const std::vector<StepRun> runs = stepRunsOf(tracks, cadenceOf(tracks).stride);
    if (runs.empty()) return 0;
    // Jitter adds −4 and +1 times its variance to these. In true motion the first is seldom under the second, or twice
    // that if it is negative.
    const auto [same, next, afterNext] = changeCovariances(runs);
    return std::sqrt(std::fmax(0, std::min((afterNext - next) / 5, (2 * afterNext - next) / 6)));
}

IntervalChoice chooseInterval(const Tracks& tracks, std::optional<double> wanted) {
    const Cadence cadence = cadenceOf(tracks);
    const std::int64_t usual =
        wanted ? std::max<std::int64_t>(1, std::llround(*wanted / cadence.interval)) : framesInHalfASecond(tracks);
    std::set<std::int64_t> candidates{1};
    for (const double factor : {0.1, 0.2, 0.4, 0.6, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 10.0})
        candidates.insert(std::max<std::int64_t>(1, std::llround(factor * static_cast<double>(usual))));
    IntervalChoice choice{.jitter = jitterIn(tracks)};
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
        throw Error("No rules can be learned: too few animals are followed through two intervals in a row. The tracks "
                    "may be too short or too broken, or learn.interval too long.");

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
    for (; !wanted && at != choice.tried.begin() && at->memory < 0.3 && std::prev(at)->isResolved(); --at)
        choice.reason = "over a longer one, the animals forget their course";
    choice.chosen = *at;
    return choice;
}

} // namespace drover
