#include "core/space/neighbour_search.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace drover {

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

const NeighbourSearch::Row& NeighbourSearch::rowAt(std::size_t slot) const {
    return *std::ranges::upper_bound(rows_, slot, {}, &Row::end);
}

NeighbourSearch::Run NeighbourSearch::partOf(Run row, Range xs) const {
    // Both ends in one bisection, with no branch but the loop's. A row is never empty.
    Run part{row.begin, row.begin, row.shift};
    for (std::uint32_t left = row.end - row.begin; left > 1; left -= left / 2) {
        part.begin += left / 2 * static_cast<std::uint32_t>(x_[part.begin + left / 2 - 1] < xs.low);
        part.end += left / 2 * static_cast<std::uint32_t>(x_[part.end + left / 2 - 1] <= xs.high);
    }
    part.begin += static_cast<std::uint32_t>(x_[part.begin] < xs.low);
    part.end += static_cast<std::uint32_t>(x_[part.end] <= xs.high);
    return part;
}

std::size_t NeighbourSearch::firstRowReaching(double y) const {
    const auto row = std::ranges::partition_point(rows_, [y](const Row& r) { return r.y.high < y; });
    return static_cast<std::size_t>(row - rows_.begin());
}

std::uint32_t NeighbourSearch::firstSlotFrom(const Row& row, double x) const {
    // Bisection without a branch: the comparisons are unpredictable.
    std::uint32_t first = row.begin;
    for (std::uint32_t left = row.end - row.begin; left > 1; left -= left / 2)
        first += left / 2 * static_cast<std::uint32_t>(x_[first + left / 2 - 1] < x);
    return first + static_cast<std::uint32_t>(x_[first] < x);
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
    struct Stretch {
        std::uint32_t first;
        std::size_t upTo; ///< the points in this run and all before it
        Vec2 shift;
    };
    thread_local std::vector<Stretch> runs;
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
        const auto run = std::ranges::upper_bound(runs, drawn, {}, &Stretch::upTo);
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
