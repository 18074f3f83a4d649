#pragma once

#include "core/base/progress.h"
#include "core/sim/estimator.h"
#include "core/tracks/tracks.h"

namespace drover {

/// Whether velocities come from the file's columns, and not from differences of positions.
inline bool usesOwnVelocities(const Tracks& tracks, const Estimator& estimator) {
    return estimator.velocity == VelocitySource::file && !tracks.velocity.empty();
}

/// For each row, the file's own velocity or the central difference. NaN where there is none: missing is never zero.
std::vector<Vec2> velocitiesOf(const Tracks& tracks, const Estimator& estimator, Progress& progress);

/// For each row; NaN outside the herd and where there is no value.
struct Crowding {
    std::vector<double> density;
    std::vector<double> nearestNeighbour;
    std::vector<Vec2> velocityAround; ///< the mean of the k nearest; empty unless that is the reference
    std::optional<double> radius;     ///< if the density needs one
    int fewestNeighbours = 0;         ///< the lowest k that was used; under the wanted one for a small herd
};

Crowding crowdingOf(const Tracks& tracks, const Estimator& estimator, std::span<const Vec2> velocities,
                    Progress& progress);

/// Frames between the middle and each end of a central difference. A tie goes to the even number, so that the
/// last digit of the frame interval cannot decide it.
std::int64_t halfWindow(const Tracks& tracks, const Estimator& estimator);

} // namespace drover
