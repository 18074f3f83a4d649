#pragma once

#include "analysis/compare/recording_faults.h"
#include "core/base/random.h"

#include <span>
#include <vector>

namespace drover {

/// A path that could lie beneath the `seen` one, whose points are one interval apart, with the jitter and the rounding
/// of `faults`. It is a random draw from all such paths, as their mean would be smoother than any animal.
///
/// Each change of step is taken to be normal, with the variance that the changes round it have beyond the jitter's. The
/// draw is then the solution of a perturbed Whittaker smoother (Papandreou and Yuille 2010).
std::vector<Vec2> drawTruePath(std::span<const Vec2> seen, const RecordingFaults& faults, Random& random);

} // namespace drover
