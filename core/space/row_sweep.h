// Compiled once for each instruction set: see core/base/lanes.h.
#if defined(DROVER_ROW_SWEEP_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DROVER_ROW_SWEEP_H
#undef DROVER_ROW_SWEEP_H
#else
#define DROVER_ROW_SWEEP_H
#endif

#include "core/base/lanes.h"
#include "core/space/neighbour_search.h"

HWY_BEFORE_NAMESPACE();
namespace drover::HWY_NAMESPACE {

/// Follows the slots of one row from west to east, with a window on each row near it. For one fixed reach, each window
/// then only has to slide on, which costs far less than finding it anew.
class RowSweep {
public:
    struct Window {
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        std::uint32_t rowEnd = 0;
    };

    explicit RowSweep(const NeighbourSearch& search) : search_(search) {}

    /// From south to north, the slots that hold every point within reach of those from `first` to `last`. Empty if
    /// that needs an image of a periodic field or many rows, or if the first call had another reach.
    HWY_INLINE std::span<const Window> slideTo(const float* x, std::size_t first, std::size_t last,
                                               double reachSquared) {
        if (reachSquared_ < 0) begin(x, first, reachSquared);
        const double west = x[first] - reach_;
        const double east = x[last] + reach_;
        if (reachSquared != reachSquared_ || !unwrapped_.contains(west) || !unwrapped_.contains(east)) return {};
        const Lanes westEdge = west;
        const Lanes eastEdge = east;
        for (Window& window : std::span(windows_.data(), count_)) {
            window.begin = past(x, window.begin, window.rowEnd, [&](Lanes at) HWY_ATTR { return at < westEdge; });
            window.end = past(x, window.end, window.rowEnd, [&](Lanes at) HWY_ATTR { return at <= eastEdge; });
        }
        return {windows_.data(), count_};
    }

private:
    HWY_NOINLINE void begin(const float* x, std::size_t first, double reachSquared) {
        const Vec2 period = search_.period();
        const double start = x[first];
        reachSquared_ = reachSquared;
        // The margin covers single precision, so that no window decides a result.
        reach_ = 1.00001 * std::sqrt(reachSquared) + 1e-6 * (period.x + period.y);
        if (period.x > 0) unwrapped_ = {0, period.x};
        bool fits = period == Vec2{} || 2 * reach_ < std::min(period.x, period.y);
        search_.forEachRowNear({start, start}, search_.northOfRowAt(first), reach_,
                               [&](std::size_t /*index*/, NeighbourSearch::Run row, Range /*xs*/) {
                                   if (row.shift.x != 0) return;
                                   fits = fits && row.shift.y == 0 && count_ < windows_.size();
                                   if (!fits) return;
                                   const auto from = static_cast<std::uint32_t>(
                                       std::lower_bound(x + row.begin, x + row.end, start - 2 * reach_) - x);
                                   windows_[count_++] = {from, from, row.end};
                               });
        if (!fits) count_ = 0;
    }

    /// The first slot from `slot` on whose x is not `behind`. Counting a vector at a time needs no guess at a branch.
    template <class Behind>
    HWY_INLINE static std::uint32_t past(const float* x, std::size_t slot, std::size_t rowEnd, const Behind& behind) {
        while (slot + 2 * laneCount <= rowEnd) {
            const std::size_t count = hn::CountTrue(Floats(), behind(hn::LoadU(Floats(), x + slot))) +
                                      hn::CountTrue(Floats(), behind(hn::LoadU(Floats(), x + slot + laneCount)));
            slot += count;
            if (count < 2 * laneCount) return static_cast<std::uint32_t>(slot);
        }
        while (slot < rowEnd && any(behind(hn::Set(Floats(), x[slot])))) ++slot;
        return static_cast<std::uint32_t>(slot);
    }

    const NeighbourSearch& search_;
    double reachSquared_ = -1;
    double reach_ = 0;
    Range unwrapped_;
    std::array<Window, 8> windows_{};
    std::size_t count_ = 0;
};

} // namespace drover::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
