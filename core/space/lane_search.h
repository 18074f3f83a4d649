// Compiled once for each instruction set: see core/base/lanes.h.
#if defined(DROVER_LANE_SEARCH_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DROVER_LANE_SEARCH_H
#undef DROVER_LANE_SEARCH_H
#else
#define DROVER_LANE_SEARCH_H
#endif

#include "core/base/lanes.h"
#include "core/space/neighbour_search.h"

HWY_BEFORE_NAMESPACE();
namespace drover::HWY_NAMESPACE {

/// One animal, as each lane sees it.
struct Other {
    std::uint32_t slot;
    Mask counts; ///< the lanes that it is a neighbour of
    Lanes2 offset;
    Lanes distanceSquared;
};

/// The neighbour search for consecutive slots of one row, a slot a lane. Each lane meets its neighbours in an order
/// that the points alone decide.
class LaneSearch {
public:
    static constexpr std::size_t mostNearest = 50;

    /// `x` and `y` are the search's points by slot, and may be read a vector beyond their end.
    LaneSearch(const NeighbourSearch& search, const float* x, const float* y, std::size_t first, std::size_t count)
        : search_(search), x_(x), y_(y), first_(first), count_(count) {}

    std::size_t first() const { return first_; }
    HWY_INLINE Mask inUse() const { return hn::FirstN(Floats(), count_); }
    HWY_INLINE Lanes2 position() const { return {hn::LoadU(Floats(), x_ + first_), hn::LoadU(Floats(), y_ + first_)}; }

    /// `of(slot, value)` for each lane, in plain arithmetic, for what is too rare to be worth vectors.
    template <class Of>
    HWY_INLINE Lanes each(const Of& of, Lanes values = {}) const {
        std::array<float, laneCount> cells{};
        hn::StoreU(values.raw, Floats(), cells.data());
        for (std::size_t lane = 0; lane < count_; ++lane)
            cells[lane] = static_cast<float>(of(first_ + lane, double{cells[lane]}));
        return hn::LoadU(Floats(), cells.data());
    }

    /// Calls `visit(const Other&)` for the other animals that are no farther than the root of `reachSquared`.
    template <class Visit>
    HWY_INLINE void forEachWithin(Lanes reachSquared, const Visit& visit) const {
        forEachCandidate(inUse(), reachSquared, [&](Other other) HWY_ATTR {
            other.counts = other.counts & (other.distanceSquared <= reachSquared);
            visit(other);
        });
    }

    /// The squared distances to the nearest others, rising. There must be as many others as `found` has places.
    void nearestReaches(std::span<Lanes> found) const {
        const double guess = square(search_.rowHeight()) * (0.3 + 0.075 * static_cast<double>(found.size()));
        rank(inUse(), guess, found);
        const Mask unsure = inUse() & (found.back() > guess);
        if (!any(unsure)) return;
        // What was met is a bound, though a loose one for a stray.
        std::vector<Neighbour> nearest;
        const auto bound = [&](std::size_t slot, double met) {
            if (met < 4 * guess) return met;
            search_.nearest(slot, found.size(), nearest);
            return nearest.back().distanceSquared;
        };
        rank(unsure, each(bound, found.back()), found);
    }

    /// The last of those, for `count` places; 0 if that is none.
    Lanes reachOfNearest(std::size_t count) const {
        thread_local std::vector<Lanes> found(mostNearest);
        if (count == 0) return 0;
        nearestReaches({found.data(), count});
        return found[count - 1];
    }

private:
    void rank(Mask lanes, Lanes reachSquared, std::span<Lanes> found) const {
        for (Lanes& reach : found) reach = where(lanes, infinity, reach);
        forEachCandidate(lanes, reachSquared, [found](const Other& other) HWY_ATTR {
            auto rest = where(other.counts, other.distanceSquared, infinity).raw;
            for (Lanes& reach : found) {
                const auto held = reach.raw;
                reach.raw = hn::Min(held, rest);
                rest = hn::Max(held, rest);
            }
        });
    }

    /// Visits at least the animals within reach of `lanes`. Lanes share a window, but for those that reach much
    /// farther.
    template <class Visit>
    HWY_INLINE void forEachCandidate(Mask lanes, Lanes reachSquared, const Visit& visit) const {
        const auto least = [](Mask among, Lanes values) HWY_ATTR {
            return double{hn::GetLane(hn::MinOfLanes(Floats(), where(among, values, infinity).raw))};
        };
        const Lanes2 own = position();
        const Lanes laneNumbers = hn::Iota(Floats(), 0);
        const Vec2 half = 0.5 * search_.period();
        while (any(lanes)) {
            const double limit = std::max(9 * square(search_.rowHeight()), 1.1 * least(lanes, reachSquared));
            const Mask group = lanes & (reachSquared <= limit);
            lanes = lanes & ~group;
            const Range east{least(group, own.x), -least(group, -own.x)};
            const Range north{least(group, own.y), -least(group, -own.y)};
            // The margin covers single precision, so that no window decides a result.
            const double reach = 1.00001 * std::sqrt(-least(group, -reachSquared)) + 1e-6 * (half.x + half.y);
            const bool meetsImages =
                half != Vec2{} && reach + std::max(east.size(), north.size()) >= std::min(half.x, half.y);
            search_.runsNear(east, north, reach, runs());
            for (const NeighbourSearch::Run& run : runs()) {
                const Lanes2 from = own - run.shift;
                for (std::uint32_t slot = run.begin; slot < run.end; ++slot) {
                    const Lanes2 offset = Lanes2(x_[slot], y_[slot]) - from;
                    Mask counts = group;
                    if (slot - first_ < count_)
                        counts = counts & (abs(laneNumbers - static_cast<double>(slot - first_)) > 0);
                    if (meetsImages)
                        counts = counts & (offset.x >= -half.x) & (offset.x < half.x) & (offset.y >= -half.y) &
                                 (offset.y < half.y);
                    visit(Other{slot, counts, offset, dot(offset, offset)});
                }
            }
        }
    }

    static std::vector<NeighbourSearch::Run>& runs() {
        thread_local std::vector<NeighbourSearch::Run> kept;
        return kept;
    }

    const NeighbourSearch& search_;
    const float* x_;
    const float* y_;
    std::size_t first_;
    std::size_t count_;
};

/// Calls `work(first, count)` for the slots from `begin` to `end`, in pieces that fit a vector and lie in one row.
template <class Work>
HWY_INLINE void forEachVector(const NeighbourSearch& search, std::size_t begin, std::size_t end, const Work& work) {
    for (std::size_t rowEnd = begin; begin < end; begin = rowEnd) {
        rowEnd = std::min(end, search.endOfRowAt(begin));
        for (std::size_t first = begin; first < rowEnd; first += laneCount)
            work(first, std::min(laneCount, rowEnd - first));
    }
}

} // namespace drover::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
