#include "analysis/measure/motion.h"

#include "core/base/parallel.h"
#include "core/space/local_density.h"

namespace drover {
namespace {

/// Frames between the middle and each end of a central difference. A tie goes to the even number, so that the
/// last digit of the frame interval cannot decide it.
std::int64_t halfWindow(const Tracks& tracks, const Estimator& estimator) {
    const Cadence cadence = cadenceOf(tracks);
    const double frames = std::round(1e6 * estimator.window / (2 * cadence.interval)) / 1e6;
    return cadence.stride *
           (tracks.units.timeInFrames() ? 2 : static_cast<std::int64_t>(std::clamp(std::nearbyint(frames), 1.0, 1e3)));
}

/// k for each trial: as wanted, or one less than the trial's herd.
std::vector<std::size_t> neighboursByTrial(const Tracks& tracks, std::size_t wanted) {
    std::vector<std::size_t> neighbours(tracks.trials.size(), 0);
    for (const Frame& frame : tracks.frames) {
        std::size_t& k = neighbours[tracks.clips[frame.clip].trial];
        if (frame.herdSize() > 0) k = std::max(k, std::min(wanted, frame.herdSize() - 1));
    }
    return neighbours;
}

} // namespace

std::vector<Vec2> velocitiesOf(const Tracks& tracks, const Estimator& estimator, Progress& progress) {
    if (usesOwnVelocities(tracks, estimator)) return tracks.velocity;
    std::vector<Vec2> velocities(tracks.position.size(), {missing, missing});
    const std::int64_t half = halfWindow(tracks, estimator);
    parallelFor(tracks.frames.size(), 64, [&](std::size_t begin, std::size_t end) {
        progress.check();
        for (const Frame& frame : std::span(tracks.frames).subspan(begin, end - begin)) {
            const Frame* before = tracks.findFrame(tracks.clips[frame.clip], frame.number - half);
            const Frame* after = tracks.findFrame(tracks.clips[frame.clip], frame.number + half);
            if (before == nullptr || after == nullptr) continue;
            for (std::size_t row = frame.begin; row < frame.end; ++row) {
                const auto from = tracks.findRow(*before, tracks.animal[row]);
                const auto to = tracks.findRow(*after, tracks.animal[row]);
                if (!from || !to) continue;
                velocities[row] = shortest(tracks.position[*to] - tracks.position[*from], tracks.period) /
                                  (after->time - before->time);
            }
        }
    });
    return velocities;
}

Crowding crowdingOf(const Tracks& tracks, const Estimator& estimator, Progress& progress) {
    const std::vector<std::size_t> neighbours =
        neighboursByTrial(tracks, static_cast<std::size_t>(estimator.neighbours));
    Crowding crowding{std::vector(tracks.position.size(), missing), std::vector(tracks.position.size(), missing),
                      estimator.neighbours};
    for (const std::size_t k : neighbours)
        if (k >= 2) crowding.fewestNeighbours = std::min(crowding.fewestNeighbours, static_cast<int>(k));

    std::atomic<std::size_t> done = 0;
    parallelFor(tracks.frames.size(), 8, [&](std::size_t begin, std::size_t end) {
        NeighbourSearch search;
        std::vector<Neighbour> nearest;
        for (const Frame& frame : std::span(tracks.frames).subspan(begin, end - begin)) {
            progress.advance(++done, tracks.frames.size());
            const std::size_t k = neighbours[tracks.clips[frame.clip].trial];
            search.rebuild(tracks.herdOf(frame), std::span(tracks.animal).subspan(frame.begin, frame.herdSize()),
                           tracks.period);
            for (std::size_t slot = 0; slot < search.size(); ++slot) {
                const std::size_t row = frame.begin + search.order()[slot];
                search.nearest(slot, k, nearest);
                if (!nearest.empty()) crowding.nearestNeighbour[row] = std::sqrt(nearest.front().distanceSquared);
                const double density = localDensity(nearest);
                if (!tracks.density.empty())
                    crowding.density[row] = tracks.density[row];
                else if (k >= 2 && nearest.size() == k && density < 1e100)
                    crowding.density[row] = density;
            }
        }
    });
    return crowding;
}

} // namespace drover
