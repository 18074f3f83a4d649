#pragma once

#include "core/space/neighbour_search.h"

namespace drover {

/// (k − 1) / (π r²), r being the distance to the last of the k `nearest`.
/// Infinite if r is 0, and 0 with fewer than two neighbours.
inline double localDensity(std::span<const Neighbour> nearest) {
    if (nearest.size() < 2) return 0;
    const double radiusSquared = nearest.back().distanceSquared;
    return radiusSquared > 0 ? static_cast<double>(nearest.size() - 1) / (pi * radiusSquared) : infinity;
}

} // namespace drover
