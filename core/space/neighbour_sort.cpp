#include "core/base/parallel.h"
#include "core/space/neighbour_search.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace drover {
namespace {

constexpr std::size_t pointsInOneRow = 32;
constexpr std::size_t pointsInAPiece = 16'384;
constexpr std::size_t mostPieces = 16;

struct Placed {
    Vec2 at;
    std::uint32_t index = 0;
};

struct RowGrid {
    double middle = 0;
    double height = infinity;
};

/// A little over the typical distance to a tenth neighbour, from a few probes, so that far strays do not stretch the
/// rows. It sets the speed of a query, never its answer.
template <class At>
RowGrid rowGridOf(std::size_t count, const At& at) {
    if (count <= pointsInOneRow) return {};
    constexpr std::size_t probes = 5;
    std::array<double, probes> reaches{};
    std::array<double, probes> heights{};
    parallelFor(probes, count < pointsInAPiece ? probes : 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t probe = begin; probe < end; ++probe) {
            const std::size_t own = (2 * probe + 1) * count / (2 * probes);
            const Vec2 from = at(own);
            std::array<double, 10> nearest{};
            nearest.fill(infinity);
            double bound = infinity;
            const auto offer = [&](Vec2 point) {
                if (square(point.y - from.y) >= bound) return;
                const double distanceSquared = lengthSquared(point - from);
                if (distanceSquared >= bound || distanceSquared == 0) return;
                std::size_t place = nearest.size() - 1;
                for (; place > 0 && nearest[place - 1] > distanceSquared; --place) nearest[place] = nearest[place - 1];
                nearest[place] = distanceSquared;
                bound = nearest.back();
            };
            // Outwards, since the points are often still in the last step's order.
            for (std::size_t i = own; i < count; ++i) offer(at(i));
            for (std::size_t i = own; i-- > 0;) offer(at(i));
            reaches[probe] = nearest.back();
            heights[probe] = from.y;
        }
    });
    std::ranges::sort(reaches);
    std::ranges::sort(heights);
    return {heights[probes / 2], 1.25 * std::sqrt(reaches[probes / 2])};
}

/// Stable, and in linear time: into buckets by interpolation, again within any that a stray has crowded, then by
/// insertion.
void sortByX(std::span<Placed> row, int depth = 0) {
    Range extent = Range::none();
    for (const Placed& point : row) extent.include(point.at.x);
    if (row.size() > pointsInOneRow / 2 && extent.size() > 1e-290) {
        if (depth > 4) {
            std::ranges::stable_sort(row, {}, [](const Placed& point) { return point.at.x; });
            return;
        }
        const double perUnit = 2 * static_cast<double>(row.size()) / extent.size();
        const auto bucketOf = [&](const Placed& point) {
            return static_cast<std::uint32_t>((point.at.x - extent.low) * perUnit);
        };
        std::vector<std::uint32_t> ends(2 * row.size() + 2);
        const std::vector<Placed> unsorted(row.begin(), row.end());
        std::uint32_t fullest = 0;
        for (const Placed& point : unsorted) fullest = std::max(fullest, ++ends[bucketOf(point) + 1]);
        std::partial_sum(ends.begin(), ends.end(), ends.begin());
        for (const Placed& point : unsorted) row[ends[bucketOf(point)]++] = point;
        for (std::size_t bucket = 0, begin = 0; fullest > pointsInOneRow && begin < row.size(); begin = ends[bucket++])
            if (ends[bucket] - begin > pointsInOneRow) sortByX(row.subspan(begin, ends[bucket] - begin), depth + 1);
    }
    for (std::size_t next = 1; next < row.size(); ++next) {
        if (row[next - 1].at.x <= row[next].at.x) continue;
        const Placed point = row[next];
        std::size_t place = next;
        for (; place > 0 && row[place - 1].at.x > point.at.x; --place) row[place] = row[place - 1];
        row[place] = point;
    }
}

} // namespace

/// A stable counting sort into `order_`, of pieces on several threads. Points that lie very many rows away share the
/// outermost.
template <class At>
void NeighbourSearch::sortIntoRows(const At& at) {
    const std::size_t count = size();
    RowGrid grid = rowGridOf(count, at);
    // A query then meets three rows, and no more of them than it must.
    if (grid.height > 0.6 * expectedRadius_ && grid.height < 1.5 * expectedRadius_)
        grid.height = 1.001 * expectedRadius_;
    rowHeight_ = grid.height;
    rows_.clear();
    if (std::isinf(grid.height)) {
        std::iota(order_.begin(), order_.end(), 0);
        if (count > 0) rows_.push_back({.end = static_cast<std::uint32_t>(count)});
        return;
    }
    const std::size_t pieces = std::min(mostPieces, count / pointsInAPiece + 1);
    const auto forEachPiece = [&](const auto& work) {
        parallelFor(pieces, 1, [&](std::size_t begin, std::size_t end) {
            for (std::size_t piece = begin; piece < end; ++piece)
                work(piece, count * piece / pieces, count * (piece + 1) / pieces);
        });
    };
    const auto farthest = static_cast<double>(std::min<std::size_t>(8 * count, 30'000));
    std::vector<std::uint32_t>& rowOf = ids_; // which are not yet in use
    std::array<std::uint32_t, mostPieces> lows{};
    std::array<std::uint32_t, mostPieces> highs{};
    forEachPiece([&, perUnit = 1 / grid.height](std::size_t piece, std::size_t begin, std::size_t end) {
        std::uint32_t low = UINT32_MAX;
        std::uint32_t high = 0;
        for (std::size_t i = begin; i < end; ++i) {
            const auto row = static_cast<std::uint32_t>(
                std::clamp((at(i).y - grid.middle) * perUnit, -farthest, farthest) + farthest);
            rowOf[i] = row;
            low = std::min(low, row);
            high = std::max(high, row);
        }
        lows[piece] = low;
        highs[piece] = high;
    });
    const std::uint32_t lowest = std::ranges::min(std::span(lows).first(pieces));
    const std::size_t span = std::ranges::max(highs) - lowest + 1;
    std::vector<std::uint32_t> cursors(pieces * span);
    forEachPiece([&](std::size_t piece, std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) ++cursors[piece * span + rowOf[i] - lowest];
    });
    std::uint32_t slot = 0;
    for (std::size_t row = 0; row < span; ++row) {
        const std::uint32_t begin = slot;
        for (std::size_t piece = 0; piece < pieces; ++piece) slot += std::exchange(cursors[piece * span + row], slot);
        if (slot > begin) rows_.push_back({.begin = begin, .end = slot});
    }
    forEachPiece([&](std::size_t piece, std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            order_[cursors[piece * span + rowOf[i] - lowest]++] = static_cast<std::uint32_t>(i);
    });
}

template <class At>
void NeighbourSearch::sortPoints(const At& at, std::span<const std::uint32_t> ids, Vec2 period) {
    resortsLeft_ = 0;
    period_ = period;
    halfPeriod_ = {period.x > 0 ? period.x / 2 : infinity, period.y > 0 ? period.y / 2 : infinity};
    x_.resize(ids.size());
    y_.resize(ids.size());
    ids_.resize(ids.size());
    order_.resize(ids.size());
    sortIntoRows(at);
    parallelFor(rows_.size(), size() < pointsInAPiece ? SIZE_MAX : 4, [&](std::size_t begin, std::size_t end) {
        std::vector<Placed> points;
        for (Row& row : std::span(rows_).subspan(begin, end - begin)) {
            points.resize(row.end - row.begin);
            for (std::size_t i = 0; i < points.size(); ++i)
                points[i] = {at(order_[row.begin + i]), order_[row.begin + i]};
            sortByX(points);
            Range extent = Range::none();
            for (std::size_t i = 0; i < points.size(); ++i) {
                x_[row.begin + i] = points[i].at.x;
                y_[row.begin + i] = points[i].at.y;
                order_[row.begin + i] = points[i].index;
                ids_[row.begin + i] = ids[points[i].index];
                extent.include(points[i].at.y);
            }
            row.y = extent;
        }
    });
}

void NeighbourSearch::rebuild(std::span<const Vec2> points, std::span<const std::uint32_t> ids, Vec2 period) {
    if (period == Vec2{})
        sortPoints([points](std::size_t i) { return points[i]; }, ids, period);
    else
        sortPoints([points, period](std::size_t i) { return wrapped(points[i], period); }, ids, period);
}

void NeighbourSearch::sortColumns(const float* x, const float* y, std::span<const std::uint32_t> ids, Vec2 period) {
    sortPoints([x, y](std::size_t i) { return Vec2{x[i], y[i]}; }, ids, period);
}

} // namespace drover
