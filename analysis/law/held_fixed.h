#pragma once

#include "analysis/law/analysis.h"

namespace drover {

/// Sorts samples into those that are alike in something: a stratum for each sample.
using Strata = std::vector<std::uint32_t>;

/// Strata of equal count, and no more of them than the samples can fill. Samples whose value is NaN stay together.
Strata strataOf(std::vector<double> values, std::size_t most = 20);

/// The law's slope when each stratum of each of the `traits` has an intercept of its own. With none, it is the law's.
Estimate slopeHolding(const Analysis& analysis, std::span<const Strata> traits);

/// What that slope would be if the spread followed density alone, as the law's bins do. It differs from the law's own
/// where those lie on a curve, as the strata then weigh its parts differently.
double slopeOfTrueLawHolding(const Analysis& analysis, std::span<const Strata> traits);

/// The law's slope among samples that are alike in something else.
struct HeldSlope {
    std::string held; ///< "nothing", "speed", "edge", "dog" or "all"
    Estimate slope;
    std::string inWords; ///< empty for nothing
};

/// With speed, the distance to the herd's convex hull and that to the nearest dog held fixed, in turn and at once.
std::vector<HeldSlope> slopesHeldFixed(const Tracks& tracks, const Analysis& analysis, Progress& progress);

} // namespace drover
