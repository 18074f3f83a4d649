#include "core/space/neighbour_search.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace drover {
namespace {

/// The typical distance to a tenth neighbour, from a few probes, so that far strays do not stretch the rows.
/// It sets the speed of a query, never its answer.
double rowHeight(std::span<const Vec2> points) {
    if (points.size() <= 32) return infinity;
    std::array<double, 5> reaches{};
    for (std::size_t probe = 0; probe < reaches.size(); ++probe) {
        const Vec2 from = points[(2 * probe + 1) * points.size() / (2 * reaches.size())];
        std::array<double, 10> nearest{};
        nearest.fill(infinity);
        for (const Vec2 point : points) {
            const double distanceSquared = lengthSquared(point - from);
            if (distanceSquared >= nearest.back() || distanceSquared == 0) continue;
            std::size_t at = nearest.size() - 1;
            for (; at > 0 && nearest[at - 1] > distanceSquared; --at) nearest[at] = nearest[at - 1];
            nearest[at] = distanceSquared;
        }
        reaches[probe] = nearest.back();
    }
    std::ranges::sort(reaches);
    return std::sqrt(reaches[reaches.size() / 2]);
}

} // namespace

/// The best candidates of one query, kept in order by insertion.
class NeighbourSearch::NearestSoFar {
public:
    NearestSoFar(const NeighbourSearch& search, std::span<Neighbour> found) : search_(search), found_(found) {}

    /// Nothing farther than the root of this can still be among the nearest.
    double bound() const { return bound_; }

    void offer(const Neighbour& candidate) {
        if (candidate.distanceSquared > bound_ || !search_.isShortest(candidate.offset)) return;
        if (held_ < found_.size())
            ++held_;
        else if (!before(candidate, found_.back()))
            return;
        std::size_t at = held_ - 1;
        for (; at > 0 && before(candidate, found_[at - 1]); --at) found_[at] = found_[at - 1];
        found_[at] = candidate;
        if (held_ == found_.size()) bound_ = found_.back().distanceSquared;
    }

    bool before(const Neighbour& a, const Neighbour& b) const {
        if (a.distanceSquared != b.distanceSquared) return a.distanceSquared < b.distanceSquared;
        return search_.ids_[a.slot] < search_.ids_[b.slot];
    }

    std::size_t held() const { return held_; }

private:
    const NeighbourSearch& search_;
    std::span<Neighbour> found_;
    std::size_t held_ = 0;
    double bound_ = infinity;
};

void NeighbourSearch::rebuild(std::span<const Vec2> points, std::span<const std::uint32_t> ids, Vec2 period) {
    period_ = period;
    halfPeriod_ = {period.x > 0 ? period.x / 2 : infinity, period.y > 0 ? period.y / 2 : infinity};
    const double height = rowHeight(points);
    const auto count = static_cast<std::uint32_t>(points.size());
    keys_.resize(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec2 at = wrapped(points[i], period);
        keys_[i] = {std::floor(at.y / height), at, ids[i], i};
    }
    std::ranges::sort(keys_, [](const SortKey& a, const SortKey& b) {
        if (a.row != b.row) return a.row < b.row;
        return a.at.x != b.at.x ? a.at.x < b.at.x : a.id < b.id;
    });

    x_.resize(count);
    y_.resize(count);
    ids_.resize(count);
    order_.resize(count);
    rows_.clear();
    for (std::uint32_t slot = 0; slot < count; ++slot) {
        const SortKey& key = keys_[slot];
        x_[slot] = key.at.x;
        y_[slot] = key.at.y;
        ids_[slot] = key.id;
        order_[slot] = key.index;
        if (slot == 0 || key.row != keys_[slot - 1].row) rows_.push_back({.begin = slot});
        rows_.back().end = slot + 1;
        rows_.back().y.include(key.at.y);
    }
}

std::size_t NeighbourSearch::firstRowReaching(double y) const {
    const auto row = std::ranges::partition_point(rows_, [y](const Row& r) { return r.y.high < y; });
    return static_cast<std::size_t>(row - rows_.begin());
}

std::uint32_t NeighbourSearch::firstSlotFrom(const Row& row, double x) const {
    // Bisection without a branch: the comparisons are unpredictable.
    std::uint32_t first = row.begin;
    for (std::uint32_t left = row.end - row.begin; left > 1; left -= left / 2)
        first += x_[first + left / 2 - 1] < x ? left / 2 : 0;
    return first + (x_[first] < x ? 1 : 0);
}

void NeighbourSearch::searchAround(std::size_t slot, Vec2 shift, NearestSoFar& best) const {
    const Vec2 centre = position(slot);
    const Vec2 from = centre + shift;
    const auto gapTo = [&](const Row& row) {
        return square(std::max({0.0, row.y.low - centre.y - shift.y, -(row.y.high - centre.y - shift.y)}));
    };
    const auto searchRow = [&](const Row& row, double gap) {
        const auto offer = [&](std::uint32_t other) {
            const Vec2 offset = position(other) - centre - shift;
            if (square(offset.x) + gap > best.bound()) return false;
            if (other != slot) best.offer({other, lengthSquared(offset), offset});
            return true;
        };
        std::uint32_t right = firstSlotFrom(row, from.x);
        std::uint32_t left = right;
        for (bool goLeft = left > row.begin, goRight = right < row.end; goLeft || goRight;) {
            if (goRight) {
                const bool mayBeMore = offer(right);
                ++right;
                goRight = mayBeMore && right < row.end;
            }
            if (goLeft) {
                --left;
                goLeft = offer(left) && left > row.begin;
            }
        }
    };

    std::size_t above = firstRowReaching(from.y);
    std::size_t below = above;
    while (above < rows_.size() || below > 0) {
        const double gapAbove = above < rows_.size() ? gapTo(rows_[above]) : infinity;
        const double gapBelow = below > 0 ? gapTo(rows_[below - 1]) : infinity;
        const double gap = std::min(gapAbove, gapBelow);
        if (gap > best.bound()) return;
        searchRow(above < rows_.size() && gapAbove <= gapBelow ? rows_[above++] : rows_[--below], gap);
    }
}

/// For so many neighbours that keeping them in order by insertion costs more than looking at every point.
void NeighbourSearch::nearestOfAll(std::size_t slot, std::vector<Neighbour>& found) const {
    const auto count = static_cast<std::ptrdiff_t>(found.size());
    found.clear();
    forEachWithin(slot, infinity, [&](const Neighbour& other) { found.push_back(other); });
    const auto before = [this](const Neighbour& a, const Neighbour& b) {
        return a.distanceSquared != b.distanceSquared ? a.distanceSquared < b.distanceSquared
                                                      : ids_[a.slot] < ids_[b.slot];
    };
    std::ranges::nth_element(found, found.begin() + count - 1, before);
    found.erase(found.begin() + count, found.end());
    std::ranges::sort(found, before);
}

std::optional<Neighbour> NeighbourSearch::anyWithin(std::size_t slot, double radius, Random& random) const {
    struct Run {
        std::uint32_t first;
        std::size_t upTo; ///< the points in this run and all before it
        Vec2 shift;
    };
    thread_local std::vector<Run> runs;
    runs.clear();
    std::size_t total = 0;
    forEachImage(position(slot), radius, [&](Vec2 shift) {
        const Vec2 from = position(slot) + shift;
        for (std::size_t row = firstRowReaching(from.y - radius);
             row < rows_.size() && rows_[row].y.low <= from.y + radius; ++row) {
            const std::uint32_t first = firstSlotFrom(rows_[row], from.x - radius);
            total += firstSlotFrom(rows_[row], from.x + radius) - first;
            runs.push_back({first, total, shift});
        }
    });
    for (int attempt = 0; attempt < 12 && total > 1; ++attempt) {
        const std::size_t drawn = random.below(total);
        const auto run = std::ranges::upper_bound(runs, drawn, {}, &Run::upTo);
        const auto other = static_cast<std::uint32_t>(run->first + drawn - (run == runs.begin() ? 0 : (run - 1)->upTo));
        const Vec2 offset = position(other) - position(slot) - run->shift;
        if (other != slot && lengthSquared(offset) < radius * radius && isShortest(offset))
            return Neighbour{other, lengthSquared(offset), offset};
    }
    return std::nullopt;
}

void NeighbourSearch::nearest(std::size_t slot, std::size_t count, std::vector<Neighbour>& found) const {
    found.resize(std::min(count, size() - 1));
    if (found.empty()) return;
    if (found.size() > 24 && square(static_cast<double>(found.size())) > 6 * static_cast<double>(size())) {
        nearestOfAll(slot, found);
        return;
    }
    NearestSoFar best(*this, found);
    searchAround(slot, {}, best);
    forEachImage(position(slot), std::sqrt(best.bound()), [&](Vec2 shift) {
        if (shift != Vec2{}) searchAround(slot, shift, best);
    });
    found.resize(best.held());
}

} // namespace drover
