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
// One rank is the point itself. The fewer serve the default k, and the more every k that the law's checks try.
constexpr std::size_t fewRanks = 6;
constexpr std::size_t mostRanks = 13;

/// The `Count` least values that each lane has been offered. Unlike an array, these stay in registers.
template <std::size_t Count>
struct Least {
    hn::Vec<Doubles> first;
    Least<Count - 1> others;

    HWY_INLINE Least() : first(hn::Set(Doubles(), infinity)) {}
    HWY_INLINE void offer(hn::Vec<Doubles> value) {
        others.offer(hn::Max(first, value));
        first = hn::Min(first, value);
    }
    HWY_INLINE hn::Vec<Doubles> ranked(std::size_t rank) const { return rank == 0 ? first : others.ranked(rank - 1); }
};

template <>
struct Least<0> {
    HWY_INLINE static void offer(hn::Vec<Doubles> /*value*/) {}
    HWY_INLINE static hn::Vec<Doubles> ranked(std::size_t /*rank*/) { return hn::Set(Doubles(), infinity); }
};

/// Squared distances for each lane.
struct Reaches {
    std::array<double, doubleLanes> nearest;
    std::array<double, doubleLanes> kth;
};

/// For the slots from `first` on, by the points that lie within `reach` of a box.
template <std::size_t Ranks>
HWY_INLINE void rankNear(const NeighbourSearch& search, std::size_t first, Range east, Range north, double reach,
                         std::size_t k, Reaches& found) {
    thread_local std::vector<NeighbourSearch::Run> runs;
    runs.clear();
    search.forEachRowNear(
        east, north, 1.001 * reach + 1e-14 * (std::abs(east.low) + std::abs(north.low)),
        [&](std::size_t /*index*/, NeighbourSearch::Run row, Range xs) { runs.push_back(search.partOf(row, xs)); });
    const double* x = search.allX().data();
    const double* y = search.allY().data();
    const auto ownX = hn::LoadU(Doubles(), x + first);
    const auto ownY = hn::LoadU(Doubles(), y + first);
    Least<Ranks> least;
    for (const NeighbourSearch::Run& run : runs) {
        for (std::size_t slot = run.begin; slot < run.end; ++slot) {
            const auto across = hn::Set(Doubles(), x[slot]) - ownX;
            const auto up = hn::Set(Doubles(), y[slot]) - ownY;
            least.offer(across * across + up * up);
        }
    }
    hn::StoreU(least.ranked(1), Doubles(), found.nearest.data());
    hn::StoreU(least.ranked(k), Doubles(), found.kth.data());
}

void reachesOfTrail(const Trail& own, std::span<const Trail* const> others, std::size_t k, TrailReaches& reaches) {
    for (std::size_t first = 0; first < Trail::moments; first += doubleLanes) {
        const auto ownX = hn::LoadU(Doubles(), &own.x[first]);
        const auto ownY = hn::LoadU(Doubles(), &own.y[first]);
        Least<Trail::mostNeighbours> least;
        for (const Trail* other : others) {
            const auto across = hn::LoadU(Doubles(), &other->x[first]) - ownX;
            const auto up = hn::LoadU(Doubles(), &other->y[first]) - ownY;
            least.offer(across * across + up * up);
        }
        hn::StoreU(least.ranked(0), Doubles(), &reaches.nearest[first]);
        hn::StoreU(least.ranked(k - 1), Doubles(), &reaches.kth[first]);
    }
}

/// Fills in the reaches that are NaN, where it can be sure of them.
void reachesByLanes(const NeighbourSearch& search, std::size_t k, std::vector<Vec2>& reaches) {
    Reaches found{};
    std::size_t rowEnd = 0;
    for (std::size_t begin = 0, count = 0; begin < search.size() && k < mostRanks && search.size() >= doubleLanes;
         begin += count) {
        if (begin == rowEnd) rowEnd = search.endOfRowAt(begin);
        count = std::min(doubleLanes, rowEnd - begin);
        const auto isKnown = [](Vec2 reach) { return !std::isnan(reach.y); };
        if (std::ranges::all_of(std::span(reaches).subspan(begin, count), isKnown)) continue;
        const std::size_t first = std::min(begin, search.size() - doubleLanes);
        const Range east{search.position(begin).x, search.position(begin + count - 1).x};
        Range north = Range::none();
        for (const double y : search.allY().subspan(begin, count)) north.include(y);
        // The points' spacing along their row tells the density, and so how far twice k others lie.
        const double areaEach = search.rowHeight() * (east.size() + 1e-300) / static_cast<double>(count);
        double reach = count > 3 ? std::sqrt(0.85 * static_cast<double>(k) * areaEach) : 2 * search.rowHeight();
        for (int round = 0; round < 2 && reach > 0; ++round) {
            if (k < fewRanks)
                rankNear<fewRanks>(search, first, east, north, reach, k, found);
            else
                rankNear<mostRanks>(search, first, east, north, reach, k, found);
            double farthest = 0;
            for (std::size_t slot = begin; slot < begin + count; ++slot) {
                const double kth = found.kth[slot - first];
                if (kth <= square(reach))
                    reaches[slot] = {found.nearest[slot - first], kth};
                else
                    farthest = std::max(farthest, kth);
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
HWY_EXPORT(reachesOfTrail);

namespace {

/// Over k points on one spot have reaches of 0. A search would compare each of them with every other.
void markPiles(const NeighbourSearch& search, std::size_t k, std::vector<Vec2>& reaches) {
    const std::span<const double> x = search.allX();
    const auto northOf = [y = search.allY()](std::size_t slot) { return y[slot]; };
    std::vector<std::size_t> slots;
    for (std::size_t begin = 0; begin + k < x.size(); ++begin) {
        if (x[begin] != x[begin + k]) continue;
        slots.clear();
        for (std::size_t slot = begin; slot < x.size() && x[slot] == x[begin]; ++slot) slots.push_back(slot);
        std::ranges::sort(slots, {}, northOf);
        for (auto next = slots.begin(); next != slots.end();) {
            const auto pile = std::ranges::equal_range(next, slots.end(), northOf(*next), {}, northOf);
            if (pile.size() > k)
                for (const std::size_t slot : pile) reaches[slot] = {};
            next = pile.end();
        }
        begin += slots.size() - 1;
    }
}

} // namespace

void reachesAmong(const Trail& own, std::span<const Trail* const> others, std::size_t k, TrailReaches& reaches) {
    HWY_DYNAMIC_DISPATCH(reachesOfTrail)(own, others, k, reaches);
}

void nearestReaches(const NeighbourSearch& search, std::size_t k, std::vector<Vec2>& reaches) {
    reaches.assign(search.size(), {missing, missing});
    markPiles(search, k, reaches);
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
