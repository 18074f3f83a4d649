#pragma once

#include "core/base/random.h"
#include "core/base/range.h"
#include "core/base/vec2.h"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace drover {

struct Neighbour {
    std::uint32_t slot = 0;
    double distanceSquared = 0;
    Vec2 offset; ///< from the animal that asked, the short way round a periodic field
};

/// The one exact neighbour search, for simulation and analysis alike.
///
/// Points lie in flat arrays, sorted into rows of cells and by x within a row, so that the part of a row near
/// any point is one contiguous run. Only occupied rows exist: memory follows the animals, not their extent.
/// A slot is a place in that order. Queries are const and may run on many threads.
class NeighbourSearch {
public:
    /// `ids` break ties. An axis with period 0 does not wrap.
    void rebuild(std::span<const Vec2> points, std::span<const std::uint32_t> ids, Vec2 period = {});
    /// The same, from columns that lie within the period. It is quickest if they are in the order of the slots and
    /// have moved little since.
    void rebuild(const float* x, const float* y, std::span<const std::uint32_t> ids, Vec2 period);

    /// Suits the rows of later rebuilds to queries of this radius. It changes the speed, never an answer.
    void expectRadius(double radius) { expectedRadius_ = radius; }

    std::size_t size() const { return order_.size(); }
    /// For each slot, the index of its point in the last `rebuild`.
    std::span<const std::uint32_t> order() const { return order_; }
    Vec2 position(std::size_t slot) const { return {x_[slot], y_[slot]}; }
    std::span<const double> allX() const { return x_; }
    std::span<const double> allY() const { return y_; }
    std::uint32_t id(std::size_t slot) const { return ids_[slot]; }
    Vec2 period() const { return period_; }

    /// Calls `visit(const Neighbour&)` for every other point nearer than `radius`, in an order fixed by the points.
    template <class Visit>
    void forEachWithin(std::size_t slot, double radius, const Visit& visit) const {
        const Vec2 centre = position(slot);
        forEachImage(centre, radius, [&](Vec2 shift) {
            const Vec2 from = centre + shift;
            for (std::size_t row = firstRowReaching(from.y - radius);
                 row < rows_.size() && rows_[row].y.low <= from.y + radius; ++row) {
                const std::uint32_t end = rows_[row].end;
                for (std::uint32_t other = firstSlotFrom(rows_[row], from.x - radius);
                     other < end && x_[other] <= from.x + radius; ++other) {
                    const Vec2 offset = position(other) - centre - shift;
                    const double distanceSquared = lengthSquared(offset);
                    if (distanceSquared < radius * radius && other != slot && isShortest(offset))
                        visit(Neighbour{other, distanceSquared, offset});
                }
            }
        });
    }

    /// The `count` nearest other points, or all if there are fewer: nearest first, ties by id.
    void nearest(std::size_t slot, std::size_t count, std::vector<Neighbour>& found) const;

    /// One of the other points nearer than `radius`, each as likely, in a time that follows the rows and not the
    /// points. None if several draws from the square round the circle all miss.
    std::optional<Neighbour> anyWithin(std::size_t slot, double radius, Random& random) const;

    /// Slots whose points, moved by `shift`, lie side by side.
    struct Run {
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        Vec2 shift;
    };

    /// Calls `visit(index, Run wholeRow, Range xs)` for the rows that hold points within `radius` of a box, from south
    /// to north and west to east. Those points have an x within `xs`.
    template <class Visit>
    [[gnu::always_inline]] void forEachRowNear(Range east, Range north, double radius, const Visit& visit) const {
        const auto imagesOf = [radius](Range box, double period) {
            return std::pair{period > 0 && box.low < radius ? -1 : 0,
                             period > 0 && box.high + radius >= period ? 1 : 0};
        };
        const auto [left, right] = imagesOf(east, period_.x);
        const auto [down, up] = imagesOf(north, period_.y);
        for (int imageRow = down; imageRow <= up; ++imageRow) {
            const Range within{north.low - imageRow * period_.y, north.high - imageRow * period_.y};
            for (std::size_t r = firstRowReaching(within.low - radius);
                 r < rows_.size() && rows_[r].y.low <= within.high + radius; ++r) {
                const Row& row = rows_[r];
                const double gap = std::max({0.0, row.y.low - within.high, within.low - row.y.high});
                const double chord = std::sqrt(std::max(0.0, square(radius) - square(gap)));
                for (int image = left; image <= right; ++image) {
                    const Vec2 shift{image * period_.x, imageRow * period_.y};
                    visit(r, Run{row.begin, row.end, shift},
                          Range{east.low - chord - shift.x, east.high + chord - shift.x});
                }
            }
        }
    }
    /// The part of such a row whose x is within `xs`.
    Run partOf(Run row, Range xs) const;
    std::size_t endOfRowAt(std::size_t slot) const { return rowAt(slot).end; }
    Range northOfRowAt(std::size_t slot) const { return rowAt(slot).y; }
    /// About the distance to a fifteenth neighbour; infinite for a few points.
    double rowHeight() const { return rowHeight_; }

private:
    struct Row {
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        Range y = Range::none();
    };
    class NearestSoFar;

    template <class At>
    void sortIntoRows(const At& at);
    template <class At>
    void sortPoints(const At& at, std::span<const std::uint32_t> ids, Vec2 period);
    void sortColumns(const float* x, const float* y, std::span<const std::uint32_t> ids, Vec2 period);
    bool resort(const float* x, const float* y, std::span<const std::uint32_t> ids);
    const Row& rowAt(std::size_t slot) const;
    std::size_t firstRowReaching(double y) const;
    std::uint32_t firstSlotFrom(const Row& row, double x) const;

    void nearestOfAll(std::size_t slot, std::vector<Neighbour>& found) const;
    void searchAround(std::size_t slot, Vec2 shift, NearestSoFar& best) const;

    /// Half-open, so that a point exactly half a period away is met once.
    bool isShortest(Vec2 offset) const {
        return offset.x >= -halfPeriod_.x && offset.x < halfPeriod_.x && offset.y >= -halfPeriod_.y &&
               offset.y < halfPeriod_.y;
    }

    /// Calls `visit(shift)` with no shift, then with each period that brings `centre` within `radius` of the field.
    template <class Visit>
    void forEachImage(Vec2 centre, double radius, const Visit& visit) const {
        visit(Vec2{});
        if (period_ == Vec2{}) return;
        const auto shiftOf = [radius](double at, double period) {
            if (std::min(at, period - at) > radius) return 0.0;
            return at < period / 2 ? period : -period;
        };
        const Vec2 shift{shiftOf(centre.x, period_.x), shiftOf(centre.y, period_.y)};
        if (shift.x != 0) visit(Vec2{shift.x, 0});
        if (shift.y != 0) visit(Vec2{0, shift.y});
        if (shift.x != 0 && shift.y != 0) visit(shift);
    }

    std::vector<double> x_;
    std::vector<double> y_;
    std::vector<std::uint32_t> ids_;
    std::vector<std::uint32_t> order_;
    std::vector<Row> rows_;
    std::vector<float> floors_; ///< the y at which each row begins, for `resort`
    int resortsLeft_ = 0;
    double rowHeight_ = infinity;
    double expectedRadius_ = 0;
    Vec2 period_;
    Vec2 halfPeriod_;
};

} // namespace drover
