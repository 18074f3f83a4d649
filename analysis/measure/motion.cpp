#include "analysis/measure/motion.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/space/local_density.h"
#include "core/space/nearest_reaches.h"

namespace drover {
namespace {

/// k for each trial: as wanted, or one less than the trial's herd.
std::vector<std::size_t> neighboursByTrial(const Tracks& tracks, std::size_t wanted) {
    std::vector<std::size_t> neighbours(tracks.trials.size(), 0);
    for (const Frame& frame : tracks.frames) {
        std::size_t& k = neighbours[tracks.clips[frame.clip].trial];
        if (frame.herdSize() > 0) k = std::max(k, std::min(wanted, frame.herdSize() - 1));
    }
    return neighbours;
}

void rebuildFor(NeighbourSearch& search, const Tracks& tracks, const Frame& frame) {
    search.rebuild(tracks.herdOf(frame), std::span(tracks.animal).subspan(frame.begin, frame.herdSize()),
                   tracks.period);
}

/// The median distance to the k-th neighbour, in some 200 frames.
double usualReach(const Tracks& tracks, std::size_t k) {
    NeighbourSearch search;
    std::vector<Neighbour> nearest;
    std::vector<double> reaches;
    for (std::size_t f = 0; f < tracks.frames.size(); f += tracks.frames.size() / 200 + 1) {
        rebuildFor(search, tracks, tracks.frames[f]);
        for (std::size_t slot = 0; slot < search.size() && search.size() > 1; ++slot) {
            search.nearest(slot, k, nearest);
            reaches.push_back(std::sqrt(nearest.back().distanceSquared));
        }
    }
    return std::fmax(median(reaches), 1e-9);
}

/// Fills in one frame.
void addCrowding(Crowding& crowding, const Tracks& tracks, const Frame& frame, const NeighbourSearch& search,
                 const DensityRule& rule, std::span<const Vec2> velocities) {
    const std::size_t count = std::min(rule.neighbours, search.size() - 1);
    std::vector<Neighbour> nearest;
    std::vector<Vec2> reaches(search.size(), {missing, missing});
    if (count > 0 && search.size() > 0) nearestReaches(search, count, reaches);
    for (std::size_t slot = 0; slot < search.size(); ++slot) {
        const std::size_t row = frame.begin + search.order()[slot];
        crowding.nearestNeighbour[row] = std::sqrt(reaches[slot].x);
        if (!crowding.velocityAround.empty()) search.nearest(slot, count, nearest);
        for (std::size_t n = 0; n < count && !crowding.velocityAround.empty(); ++n)
            if (const Vec2 velocity = velocities[frame.begin + search.order()[nearest[n].slot]]; isFinite(velocity))
                crowding.velocityAround[row] += velocity / static_cast<double>(count);
        if (!tracks.density.empty())
            crowding.density[row] = tracks.density[row];
        else if (rule.kind != DensityKind::nearest)
            crowding.density[row] = localDensity(search, slot, rule, nearest);
        else if (const double density = densityOfReach(count, reaches[slot].y);
                 count >= 2 && count == rule.neighbours && density < 1e100)
            crowding.density[row] = density;
    }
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
                const auto from = tracks.followRow(frame, row, *before);
                const auto to = tracks.followRow(frame, row, *after);
                if (!from || !to) continue;
                velocities[row] = shortest(tracks.position[*to] - tracks.position[*from], tracks.period) /
                                  (after->time - before->time);
            }
        }
    });
    return velocities;
}

Crowding crowdingOf(const Tracks& tracks, const Estimator& estimator, std::span<const Vec2> velocities,
                    Progress& progress) {
    const std::vector<std::size_t> neighbours =
        neighboursByTrial(tracks, static_cast<std::size_t>(estimator.neighbours));
    Crowding crowding{std::vector(tracks.position.size(), missing), std::vector(tracks.position.size(), missing),
                      std::vector<Vec2>(estimator.reference == Reference::neighbours ? tracks.position.size() : 0),
                      estimator.radius, estimator.neighbours};
    if (estimator.density != DensityKind::nearest && !estimator.radius)
        crowding.radius = usualReach(tracks, static_cast<std::size_t>(estimator.neighbours));
    for (const std::size_t k : neighbours)
        if (k >= 2) crowding.fewestNeighbours = std::min(crowding.fewestNeighbours, static_cast<int>(k));

    std::atomic<std::size_t> done = 0;
    parallelFor(tracks.frames.size(), 8, [&](std::size_t begin, std::size_t end) {
        NeighbourSearch search;
        progress.advance(done += end - begin, tracks.frames.size());
        for (const Frame& frame : std::span(tracks.frames).subspan(begin, end - begin)) {
            progress.check();
            rebuildFor(search, tracks, frame);
            addCrowding(crowding, tracks, frame, search,
                        {estimator.density, neighbours[tracks.clips[frame.clip].trial], crowding.radius.value_or(1)},
                        velocities);
        }
    });
    return crowding;
}

std::int64_t halfWindow(const Tracks& tracks, const Estimator& estimator) {
    const Cadence cadence = cadenceOf(tracks);
    const double frames = std::round(1e6 * estimator.window / (2 * cadence.interval)) / 1e6;
    return cadence.stride *
           (tracks.units.timeInFrames() ? 2 : static_cast<std::int64_t>(std::clamp(std::nearbyint(frames), 1.0, 1e3)));
}

} // namespace drover
