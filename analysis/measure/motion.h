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

/// Frames between the middle and each end of a central difference. A tie goes to the even number, so that the
/// last digit of the frame interval cannot decide it.
std::int64_t halfWindow(const Tracks& tracks, const Estimator& estimator);

} // namespace drover
