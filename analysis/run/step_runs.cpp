#include "analysis/run/step_runs.h"

#include "analysis/run/pieces.h"
#include "core/base/statistics.h"

#include <utility>

namespace drover {

std::vector<StepRun> stepRunsOf(const Tracks& tracks, std::int64_t apart) {
    constexpr std::size_t enough = 20'000;
    std::vector<StepRun> runs;
    // An odd stride, so that it does not keep to one phase of tags that report every few frames.
    const std::size_t every = tracks.position.size() / enough < 2 ? 1 : tracks.position.size() / enough / 6 * 6 + 7;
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

std::array<double, 3> changeCovariances(std::span<const StepRun> runs) {
    const double cap = quantile(runs, [](const StepRun& run) { return length(run[1] - run[0]); }, 0.995);
    std::array<double, 3> covariances{};
    for (std::size_t later = 0; later < 3; ++later)
        covariances[later] = momentsOf(valuesOf(runs, [&](const StepRun& run) {
                                 return dot(atMost(run[1] - run[0], cap), atMost(run[later + 1] - run[later], cap)) / 2;
                             })).mean;
    return covariances;
}

} // namespace drover
