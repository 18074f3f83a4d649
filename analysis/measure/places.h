#pragma once

#include "analysis/measure/samples.h"

namespace drover {

/// For each sample, the distance to the herd's convex hull. NaN in a periodic field, where a herd has no edge.
std::vector<double> edgeDistancesOf(const Tracks& tracks, std::span<const Sample> samples, Progress& progress);

/// To the nearest dog; NaN if the frame has none.
double dogDistanceOf(const Tracks& tracks, const Sample& sample);

} // namespace drover
