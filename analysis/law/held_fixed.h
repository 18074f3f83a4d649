#pragma once

#include "analysis/law/analysis.h"

namespace drover {

/// The law's slope among samples that are alike in something else.
struct HeldSlope {
    std::string held; ///< "nothing", "speed", "edge", "dog" or "all"
    Estimate slope;
};

/// The slope within strata, for which each of the `traits`, a value for each sample, is cut into so many `parts`.
Estimate slopeAmongAlike(const Analysis& analysis, const std::vector<std::vector<double>>& traits, std::size_t parts);

/// Samples are sorted into strata of speed, of distance to the herd's convex hull, of distance to the nearest dog, and
/// of all of them. One slope is fitted to the density bins of all strata, each with its own intercept.
std::vector<HeldSlope> slopesHeldFixed(const Tracks& tracks, const Analysis& analysis, Progress& progress);

} // namespace drover
