#pragma once

#include "core/space/neighbour_search.h"

namespace drover {

enum class DensityKind : std::uint8_t { nearest, radius, voronoi };

struct DensityRule {
    DensityKind kind = DensityKind::nearest;
    std::size_t neighbours = 5; ///< k
    double radius = 1;          ///< within which animals are counted, or to which a Voronoi cell is clipped
};

/// (k − 1) / (π r²), r reaching the k-th nearest. Infinite if r is 0, and 0 with fewer than two neighbours.
inline double densityOfReach(std::size_t neighbours, double reachSquared) {
    if (neighbours < 2) return 0;
    return reachSquared > 0 ? static_cast<double>(neighbours - 1) / (pi * reachSquared) : infinity;
}

/// The same, for the k `nearest`.
inline double localDensity(std::span<const Neighbour> nearest) {
    return nearest.empty() ? 0 : densityOfReach(nearest.size(), nearest.back().distanceSquared);
}

/// Animals per unit area around one slot.
double localDensity(const NeighbourSearch& search, std::size_t slot, const DensityRule& rule,
                    std::vector<Neighbour>& scratch);

} // namespace drover
