#pragma once

#include "core/space/neighbour_search.h"

#include <vector>

namespace drover {

/// For each slot of a search, the animals whose Voronoi cells touch its own, by slot.
/// Animals on one spot share a cell, and are not each other's neighbours.
std::vector<std::vector<Neighbour>> voronoiNeighbours(const NeighbourSearch& search);

} // namespace drover
