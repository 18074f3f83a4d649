#pragma once

#include "core/tracks/tracks.h"

#include <array>
#include <span>
#include <vector>

namespace drover {

/// Up to four successive steps of an animal; the last two may be NaN.
using StepRun = std::array<Vec2, 4>;

/// A sample of some 20,000, with steps of `apart` frame numbers, from the points that were really seen.
std::vector<StepRun> stepRunsOf(const Tracks& tracks, std::int64_t apart);

/// The covariance along one axis of a change of step with that 0, 1 and 2 steps on. The largest are capped, as a swap
/// of ids would outweigh the rest.
std::array<double, 3> changeCovariances(std::span<const StepRun> runs);

} // namespace drover
