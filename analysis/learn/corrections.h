#pragma once

#include "core/base/progress.h"
#include "core/sim/scenario.h"

namespace drover {

/// A network predicts one interval, and its small errors add up over many, so that its herd's spacing drifts. This sets
/// the five corrections of `learned`, so that short simulations have the distances between animals that `tracks` have.
/// `apart` is an interval in frame numbers. Returns how many simulations that took, which is 0 if the tracks are too
/// short.
std::size_t correctSpacing(Scenario& learned, const Tracks& tracks, std::int64_t apart, Progress& progress);

} // namespace drover
