// Compiled once for each instruction set: see core/base/lanes.h.
#if defined(DROVER_LANE_SEARCH_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DROVER_LANE_SEARCH_H
#undef DROVER_LANE_SEARCH_H
#else
#define DROVER_LANE_SEARCH_H
#endif

#include "core/space/row_sweep.h"

HWY_BEFORE_NAMESPACE();
namespace drover::HWY_NAMESPACE {

/// One animal, as each lane sees it.
struct Other {
    std::size_t slot;
    Mask counts; ///< the lanes that it is a neighbour of
    Lanes2 offset;
    Lanes distanceSquared;
};

/// Consecutive slots of one row, no more than a vector holds.
struct Slots {
    std::size_t first;
    std::size_t count;
    RowSweep& sweep; ///< of their row
};

/// The neighbour search for consecutive slots of one row, a slot a lane. Each lane meets its neighbours in an order
/// that the points alone decide.
class LaneSearch {
public:
    static constexpr std::size_t mostNearest = 50;

    /// `x` and `y` are the search's points by slot, and may be read a vector beyond their end.
    LaneSearch(const NeighbourSearch& search, const float* x, const float* y, Slots batch)
        : search_(search), sweep_(batch.sweep), x_(x), y_(y), first_(batch.first), count_(batch.count) {}

    std::size_t first() const { return first_; }
    bool usesEveryLane() const { return count_ == laneCount; }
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
        forEachCandidate(inUse(), reachSquared, reachSquared, visit);
    }

    /// The same with one reach for all, which is quicker if it is the first that is asked for in every vector.
    template <class Visit>
    HWY_INLINE void forEachWithinRadius(double radius, const Visit& visit) const {
        const auto windows = sweep_.slideTo(x_, first_, first_ + count_ - 1, square(radius));
        if (windows.empty()) forEachWithin(square(radius), visit);
        const Lanes within = where(inUse(), square(radius), -1);
        for (const RowSweep::Window& window : windows)
            visitRun({window.begin, window.end}, position(), within, false, visit);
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
        forEachCandidate(lanes, reachSquared, infinity, [found](const Other& other) HWY_ATTR {
            auto rest = where(other.counts, other.distanceSquared, infinity).raw;
            for (Lanes& reach : found) {
                const auto held = reach.raw;
                reach.raw = hn::Min(held, rest);
                rest = hn::Max(held, rest);
            }
        });
    }

    /// Visits at least the animals within reach of `lanes`. Those within the root of `countsSquared` count.
    /// Lanes share a window, but for those that reach much farther.
    template <class Visit>
    HWY_INLINE void forEachCandidate(Mask lanes, Lanes reachSquared, Lanes countsSquared, const Visit& visit) const {
        const auto least = [](Mask among, Lanes values) HWY_ATTR {
            return double{hn::GetLane(hn::MinOfLanes(Floats(), where(among, values, infinity).raw))};
        };
        const Lanes2 own = position();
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

            const Lanes within = where(group, countsSquared, -1);
            search_.forEachRowNear(east, north, reach,
                                   [&](std::size_t index, NeighbourSearch::Run row, Range xs) HWY_ATTR {
                                       const NeighbourSearch::Run run = partOf(index, row, xs);
                                       visitRun(run, own - run.shift, within, meetsImages, visit);
                                   });
        }
    }

    /// Visits every slot of `run`, as it is seen `from` the lanes.
    template <class Visit>
    HWY_INLINE void visitRun(NeighbourSearch::Run run, Lanes2 from, Lanes countsSquared, bool meetsImages,
                             const Visit& visit) const {
        static constexpr std::array<float, 16> laneNumbers{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
        const auto otherAt = [&, x = x_, y = y_](std::size_t slot) HWY_ATTR {
            const Lanes2 offset = Lanes2(x[slot], y[slot]) - from;
            return Other{slot, dot(offset, offset) <= countsSquared, offset, dot(offset, offset)};
        };
        // The plain loops leave out what needs more tests: the lanes' own animals, and those met twice.
        const std::size_t careFrom = std::clamp<std::size_t>(meetsImages ? 0 : first_, run.begin, run.end);
        const std::size_t careTo = std::clamp<std::size_t>(meetsImages ? run.end : first_ + count_, run.begin, run.end);
        std::size_t slot = run.begin;
        for (; slot < careFrom; ++slot) visit(otherAt(slot));
        if (slot < careTo) {
            const Vec2 half = 0.5 * search_.period();
            for (Lanes apart = Lanes(hn::LoadU(Floats(), laneNumbers.data())) +
                               static_cast<double>(static_cast<std::ptrdiff_t>(first_ - slot));
                 slot < careTo; ++slot, apart += -1) {
                Other other = otherAt(slot);
                other.counts = other.counts & (abs(apart) > 0);
                if (meetsImages)
                    other.counts = other.counts & (other.offset.x >= -half.x) & (other.offset.x < half.x) &
                                   (other.offset.y >= -half.y) & (other.offset.y < half.y);
                visit(other);
            }
        }
        for (; slot < run.end; ++slot) visit(otherAt(slot));
    }

    /// As NeighbourSearch::partOf. It usually lies a little east of the last vector's, where counting beats bisection.
    HWY_INLINE NeighbourSearch::Run partOf(std::size_t index, NeighbourSearch::Run row, Range xs) const {
        constexpr std::uint32_t window = 96;
        thread_local std::array<std::uint32_t, 8> latest{}; // where it began, by row
        if (laneCount == 1 || row.end - row.begin < window) return search_.partOf(row, xs);
        std::uint32_t& guess = latest[index % latest.size()];
        const std::uint32_t from = std::clamp(guess, row.begin, row.end - window);
        NeighbourSearch::Run run{from, from, row.shift};
#pragma GCC unroll 12
        for (std::size_t slot = from; slot < from + std::size_t{window}; slot += laneCount) {
            const Lanes x = hn::LoadU(Floats(), x_ + slot);
            run.begin += static_cast<std::uint32_t>(hn::CountTrue(Floats(), x < xs.low));
            run.end += static_cast<std::uint32_t>(hn::CountTrue(Floats(), x <= xs.high));
        }
        if ((run.begin == from && from > row.begin) || (run.end == from + window && run.end < row.end))
            run = search_.partOf(row, xs);
        guess = run.begin - std::min(run.begin, 8U);
        return run;
    }

    const NeighbourSearch& search_;
    RowSweep& sweep_;
    const float* x_;
    const float* y_;
    std::size_t first_;
    std::size_t count_;
};

/// Calls `work(Slots)` for the slots from `begin` to `end`, in pieces that fit a vector and lie in one row.
template <class Work>
HWY_INLINE void forEachVector(const NeighbourSearch& search, std::size_t begin, std::size_t end, const Work& work) {
    for (std::size_t rowEnd = begin; begin < end; begin = rowEnd) {
        rowEnd = std::min(end, search.endOfRowAt(begin));
        RowSweep sweep(search);
        for (std::size_t first = begin; first < rowEnd; first += laneCount)
            work(Slots{first, std::min(laneCount, rowEnd - first), sweep});
    }
}

} // namespace drover::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
