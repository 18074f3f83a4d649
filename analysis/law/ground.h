#pragma once

#include "analysis/law/held_fixed.h"

namespace drover {

/// From 4 to 49 areas of the field, cut at quantiles of the samples' x and of their y.
Strata areasOf(const Tracks& tracks, const Analysis& analysis);

/// For each sample, its distance from the herd's centre.
std::vector<double> distancesFromCentre(const Tracks& tracks, const Analysis& analysis);

/// For each sample, how far the ground bends a path there: the angle in radians between its reference and the mean way
/// of the other animals that crossed the same spot in its trial. NaN where none did. A spot is a square as wide as the
/// median distance to the nearest neighbour.
std::vector<double> bendsOfGround(const Tracks& tracks, const Analysis& analysis);

} // namespace drover
