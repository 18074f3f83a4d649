#include "core/space/trails.h"

#include "core/base/statistics.h"
#include "core/space/nearest_reaches.h"

#include <numeric>

namespace drover {
namespace {

constexpr std::size_t mostCandidatesEach = 80; // on average; beyond that, a search for each moment is quicker

using Drift = std::array<Vec2, Trail::moments>;

/// How far the points have moved as a whole. Any other drift would give the same reaches, only more slowly.
Drift driftOf(std::span<const Trail> trails) {
    Drift drift{};
    for (std::size_t m = 1; m < Trail::moments; ++m) {
        Vec2 sum;
        double count = 0;
        for (std::size_t i = 0; i < trails.size(); i += trails.size() / 64 + 1) {
            const Trail& trail = trails[i];
            if (!trail.isPresent(m - 1) || !trail.isPresent(m)) continue;
            sum += {trail.x[m] - trail.x[m - 1], trail.y[m] - trail.y[m - 1]};
            ++count;
        }
        drift[m] = drift[m - 1] + sum / std::max(count, 1.0);
    }
    return drift;
}

/// Once the drift is taken out, a point stays within its `excursion` of its `anchor`.
struct Anchors {
    std::vector<Vec2> anchor;
    std::vector<double> excursion;
};

Anchors anchorsOf(std::span<const Trail> trails) {
    const Drift drift = driftOf(trails);
    Anchors anchors;
    for (const Trail& trail : trails) {
        Range east = Range::none();
        Range north = Range::none();
        for (std::size_t m = 0; m < Trail::moments; ++m) {
            if (!trail.isPresent(m)) continue;
            east.include(trail.x[m] - drift[m].x);
            north.include(trail.y[m] - drift[m].y);
        }
        const Vec2 middle = anchors.anchor.emplace_back(Vec2{east.middle(), north.middle()});
        const double rounding = 1e-12 * (length(middle) + length(drift.back()));
        anchors.excursion.push_back(length({east.size(), north.size()}) / 2 + rounding);
    }
    return anchors;
}

} // namespace

bool reachesAlong(std::span<const Trail> trails, std::size_t k, std::vector<TrailReaches>& reaches) {
    const auto [anchor, excursion] = anchorsOf(trails);
    std::vector<std::uint32_t> ids(trails.size());
    std::iota(ids.begin(), ids.end(), 0);
    NeighbourSearch search;
    search.rebuild(anchor, ids);
    std::vector<Vec2> ofAnchors;
    nearestReaches(search, k, ofAnchors);
    const double widestExcursion = std::ranges::max(excursion);
    if (!(square(widestExcursion) < quantile(ofAnchors, &Vec2::y, 0.5))) return false;

    reaches.resize(trails.size());
    std::vector<const Trail*> candidates;
    std::size_t work = 0;
    for (std::size_t slot = 0; slot < search.size(); ++slot) {
        const std::uint32_t own = search.id(slot);
        // A point whose anchor is beyond the radius comes at most this much nearer.
        const double slack = excursion[own] + widestExcursion;
        for (double radius = std::sqrt(ofAnchors[slot].y) + 1.5 * slack;;) {
            candidates.clear();
            search.forEachWithin(slot, radius,
                                 [&](const Neighbour& other) { candidates.push_back(&trails[search.id(other.slot)]); });
            work += candidates.size() + 1;
            if (work > mostCandidatesEach * trails.size()) return false;
            reachesAmong(trails[own], candidates, k, reaches[own]);
            double farthest = 0;
            for (std::size_t m = 0; m < Trail::moments; ++m)
                farthest = std::max(farthest, trails[own].isPresent(m) ? reaches[own].kth[m] : 0);
            const double needed = 1.001 * (std::sqrt(farthest) + slack);
            if (needed < radius) break;
            radius = std::min(1.001 * needed, 3 * radius);
        }
    }
    return true;
}

} // namespace drover
