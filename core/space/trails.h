#pragma once

#include <array>
#include <span>
#include <vector>

namespace drover {

/// Where one point is at each of a few moments.
struct Trail {
    static constexpr std::size_t moments = 16;
    static constexpr std::size_t mostNeighbours = 5;
    static constexpr double absent = 1e150; ///< so far off that it is nobody's neighbour
    using Values = std::array<double, moments>;

    Trail() { x.fill(absent); }
    bool isPresent(std::size_t moment) const { return x[moment] != absent; }

    Values x{};
    Values y{};
};

/// For each moment, the squared distances to the nearest other point and to the k-th nearest.
struct TrailReaches {
    Trail::Values nearest;
    Trail::Values kth;
};

/// Exactly what nearestReaches gives at each moment, from one search for them all. False if the points move too much
/// against each other for that to pay. k is at most Trail::mostNeighbours, every trail is present at some moment, and
/// over k of them at each.
bool reachesAlong(std::span<const Trail> trails, std::size_t k, std::vector<TrailReaches>& reaches);

} // namespace drover
