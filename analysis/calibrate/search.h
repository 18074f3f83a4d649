#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace drover {

/// A point in the unit cube.
using Point = std::vector<double>;

struct Search {
    Point start;
    std::size_t generations = 1;
    std::uint64_t seed = 1;
    /// Is called on several threads. All the points of a generation share their random numbers.
    std::function<double(const Point&, std::size_t generation)> cost;
    /// Takes the sorted costs of each generation, and returns whether to go on.
    std::function<bool(std::span<const double>)> watch;
};

inline constexpr std::size_t pointsInAGeneration = 16;

/// By pagmo's CMA-ES (Hansen 2006). Returns the mean of the better points of the last generations, as the single best
/// of a noisy cost is mostly the luckiest.
Point minimise(const Search& search);

} // namespace drover
