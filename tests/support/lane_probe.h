#pragma once

#include "core/space/neighbour_search.h"

#include <array>
#include <vector>

namespace drover::test {

// The vector code, one number at a time, at whatever width is allowed.

/// exp(a), log(b), cos(a), sin(a), and the angle from (1, 0) to (a, b − 1).
std::array<double, 5> laneFunctions(double a, double b);
Vec2 laneUniforms(std::array<std::uint32_t, 2> key, std::uint32_t id);

/// By slot: how many others are within `radius`, and the squared distance to the k-th nearest.
std::vector<Vec2> laneNeighbours(const NeighbourSearch& search, double radius, std::size_t k);

} // namespace drover::test
