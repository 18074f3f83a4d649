#pragma once

#include "core/space/neighbour_search.h"
#include "core/space/trails.h"

namespace drover {

/// For each slot, the squared distances to the nearest other point (x) and to the k-th nearest (y), exactly as
/// NeighbourSearch::nearest gives them, but several slots at a time. There must be over k points.
void nearestReaches(const NeighbourSearch& search, std::size_t k, std::vector<Vec2>& reaches);

/// The same for one trail among some `others`, several moments at a time.
void reachesAmong(const Trail& own, std::span<const Trail* const> others, std::size_t k, TrailReaches& reaches);

} // namespace drover
