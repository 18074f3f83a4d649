#include "core/space/nearest_reaches.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/space/nearest_reaches_lanes.cpp"
#include <hwy/foreach_target.h>
// Once for each instruction set:
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace drover::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::ScalableTag<double>;
constexpr std::size_t doubleLanes = hn::MaxLanes(Doubles());
constexpr std::size_t mostRanks = 6; // which stay in registers; one is the point itself

/// Sets `reaches` for the slots from `first` on, by what lies in `runs`.
void rankRuns(const NeighbourSearch& search, std::size_t first, std::span<const NeighbourSearch::Run> runs,
              std::size_t k, std::span<Vec2> reaches) {
    const double* x = search.allX().data();
    const double* y = search.allY().data();
    const auto ownX = hn::LoadU(Doubles(), x + first);
    const auto ownY = hn::LoadU(Doubles(), y + first);
    std::array<hn::Vec<Doubles>, mostRanks> ranks{};
    for (auto& rank : ranks) rank = hn::Set(Doubles(), infinity);
    for (const NeighbourSearch::Run& run : runs) {
        for (std::size_t slot = run.begin; slot < run.end; ++slot) {
            const auto east = hn::Set(Doubles(), x[slot]) - ownX;
            const auto north = hn::Set(Doubles(), y[slot]) - ownY;
            auto rest = east * east + north * north;
#pragma GCC unroll 6
            for (auto& rank : ranks) {
                const auto held = rank;
                rank = hn::Min(held, rest);
                rest = hn::Max(held, rest);
            }
        }
    }
    std::array<std::array<double, doubleLanes>, mostRanks> cells{};
#pragma GCC unroll 6
    for (std::size_t rank = 0; rank < mostRanks; ++rank) hn::StoreU(ranks[rank], Doubles(), cells[rank].data());
    for (std::size_t lane = 0; lane < doubleLanes; ++lane) reaches[lane] = {cells[1][lane], cells[k][lane]};
}

/// Leaves NaN where it cannot be sure.
void reachesByLanes(const NeighbourSearch& search, std::size_t k, std::vector<Vec2>& reaches) {
    std::vector<NeighbourSearch::Run> runs;
    std::array<Vec2, doubleLanes> found{};
    for (std::size_t begin = 0, count = 0; begin < search.size() && k < mostRanks && search.size() >= doubleLanes;
         begin += count) {
        count = std::min(doubleLanes, search.endOfRowAt(begin) - begin);
        const std::size_t first = std::min(begin, search.size() - doubleLanes);
        const Range east{search.position(begin).x, search.position(begin + count - 1).x};
        Range north = Range::none();
        for (const double y : search.allY().subspan(begin, count)) north.include(y);
        // The points' spacing along their row tells the density, and so how far twice k others lie.
        const double areaEach = search.rowHeight() * (east.size() + 1e-300) / static_cast<double>(count);
        double reach = count > 3 ? std::sqrt(0.85 * static_cast<double>(k) * areaEach) : 2 * search.rowHeight();
        for (int round = 0; round < 2 && reach > 0; ++round) {
            runs.clear();
            search.forEachRowNear(east, north, 1.001 * reach + 1e-14 * (std::abs(east.low) + std::abs(north.low)),
                                  [&](std::size_t /*index*/, NeighbourSearch::Run row, Range xs) {
                                      runs.push_back(search.partOf(row, xs));
                                  });
            rankRuns(search, first, runs, k, found);
            double farthest = 0;
            for (std::size_t slot = begin; slot < begin + count; ++slot) {
                if (found[slot - first].y <= square(reach))
                    reaches[slot] = found[slot - first];
                else
                    farthest = std::max(farthest, found[slot - first].y);
            }
            reach = std::min(1.001 * std::sqrt(farthest), 3 * reach);
        }
    }
}

} // namespace
} // namespace drover::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drover {

HWY_EXPORT(reachesByLanes);

void nearestReaches(const NeighbourSearch& search, std::size_t k, std::vector<Vec2>& reaches) {
    reaches.assign(search.size(), {missing, missing});
    if (search.period() == Vec2{}) HWY_DYNAMIC_DISPATCH(reachesByLanes)(search, k, reaches);
    std::vector<Neighbour> nearest;
    for (std::size_t slot = 0; slot < search.size(); ++slot) {
        if (!std::isnan(reaches[slot].y)) continue;
        search.nearest(slot, k, nearest);
        reaches[slot] = {nearest.front().distanceSquared, nearest.back().distanceSquared};
    }
}

} // namespace drover
#endif
