#include "core/space/barriers.h"

#include <algorithm>
#include <bit>

namespace drover {
namespace {

constexpr std::size_t stripsOnAnAxis = 64;
constexpr std::size_t bitsInAWord = 64;

/// Whether all of `barrier` is over `distance` to one side of the endless line through `path`.
bool liesAside(const Barrier& barrier, const Segment& path, double distance) {
    const Vec2 along = path.to - path.from;
    const double first = cross(along, barrier.spine.from - path.from);
    const double second = cross(along, barrier.spine.to - path.from);
    return first * second > 0 &&
           std::min(square(first), square(second)) > 1.001 * square(distance + barrier.radius) * lengthSquared(along);
}

} // namespace

Barriers::Strips::Strips(const std::vector<Boxed>& all, Range Boxed::* axis)
    : words((all.size() + bitsInAWord - 1) / bitsInAWord), begun(stripsOnAnAxis * words), unended(begun) {
    Range extent = Range::none();
    for (const Boxed& barrier : all) {
        extent.include((barrier.*axis).low);
        extent.include((barrier.*axis).high);
    }
    low = extent.low;
    perUnit = extent.size() > 0 ? stripsOnAnAxis / extent.size() : 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const std::uint64_t bit = std::uint64_t{1} << (i % bitsInAWord);
        for (std::size_t strip = 0; strip < begun.size(); strip += words) {
            if (strip >= wordsAt((all[i].*axis).low)) begun[strip + i / bitsInAWord] |= bit;
            if (strip <= wordsAt((all[i].*axis).high)) unended[strip + i / bitsInAWord] |= bit;
        }
    }
}

std::size_t Barriers::Strips::wordsAt(double at) const {
    const double strip = (at - low) * perUnit;
    return strip > 0 ? words * static_cast<std::size_t>(std::min(strip, stripsOnAnAxis - 1.0)) : 0;
}

Barriers::Barriers(const std::vector<Barrier>& barriers, double skin, Vec2 period) : skin_(skin) {
    const int images = period == Vec2{} ? 0 : 1;
    for (int up = -images; up <= images; ++up) {
        for (int right = -images; right <= images; ++right) {
            const Vec2 shift{right * period.x, up * period.y};
            for (const Barrier& barrier : barriers) {
                const Segment spine{barrier.spine.from + shift, barrier.spine.to + shift};
                const auto extent = [&](double a, double b) {
                    return Range{std::min(a, b) - barrier.radius, std::max(a, b) + barrier.radius};
                };
                const Boxed boxed{
                    {spine, barrier.radius}, extent(spine.from.x, spine.to.x), extent(spine.from.y, spine.to.y)};
                if (images == 0 || boxed.mayBeWithin({-0.5 * period, 1.5 * period}, skin)) all_.push_back(boxed);
            }
        }
    }
    columns_ = Strips(all_, &Boxed::east);
    rows_ = Strips(all_, &Boxed::north);
}

bool Barriers::Boxed::mayBeWithin(const Segment& path, double distance) const {
    return std::min(path.from.x, path.to.x) <= east.high + distance &&
           std::max(path.from.x, path.to.x) >= east.low - distance &&
           std::min(path.from.y, path.to.y) <= north.high + distance &&
           std::max(path.from.y, path.to.y) >= north.low - distance;
}

/// Calls `visit(barrier)` for at least those within `distance` of `path`, in their order, until it returns false.
template <class Visit>
void Barriers::forEachNear(const Segment& path, double distance, const Visit& visit) const {
    const std::size_t west = columns_.wordsAt(std::min(path.from.x, path.to.x) - distance);
    const std::size_t east = columns_.wordsAt(std::max(path.from.x, path.to.x) + distance);
    const std::size_t south = rows_.wordsAt(std::min(path.from.y, path.to.y) - distance);
    const std::size_t north = rows_.wordsAt(std::max(path.from.y, path.to.y) + distance);
    for (std::size_t word = 0; word < rows_.words; ++word) {
        for (std::uint64_t bits = columns_.unended[west + word] & columns_.begun[east + word] &
                                  rows_.unended[south + word] & rows_.begun[north + word];
             bits != 0; bits &= bits - 1) {
            const Boxed& barrier = all_[word * bitsInAWord + static_cast<std::size_t>(std::countr_zero(bits))];
            if (barrier.mayBeWithin(path, distance) && !liesAside(barrier, path, distance) && !visit(barrier)) return;
        }
    }
}

double Barriers::clearance(const Segment& path, double limit) const {
    forEachNear(path, limit, [&](const Boxed& barrier) {
        limit = std::min(limit, barrier.spine.distanceTo(path) - barrier.radius);
        return limit > 0;
    });
    return limit;
}

const Barriers::Boxed* Barriers::firstBlocking(const Segment& path) const {
    const Boxed* first = nullptr;
    double nearest = infinity;
    forEachNear(path, skin_, [&](const Boxed& barrier) {
        const double gap = barrier.spine.distanceTo(path) - barrier.radius;
        if (gap >= skin_) return true;
        const double atStart = barrier.spine.distanceTo(path.from) - barrier.radius;
        if (gap >= atStart * (1 - std::copysign(1e-9, atStart)) || atStart >= nearest) return true;
        first = &barrier;
        nearest = atStart;
        return true;
    });
    return first;
}

Vec2 Barriers::deflected(const Segment& path) const {
    const Boxed* barrier = firstBlocking(path);
    if (barrier == nullptr) return path.to;
    // A barrier is convex, so the half-plane that faces away from its nearest point is clear of it.
    const Vec2 nearest = barrier->spine.nearestTo(path.from);
    const Vec2 outward = unit(path.from - nearest);
    return path.to + std::max(0.0, barrier->radius + 2 * skin_ - dot(path.to - nearest, outward)) * outward;
}

void Barriers::addWalls(Vec2 point, double reach, std::vector<Wall>& walls) const {
    forEachNear({point, point}, reach, [&](const Boxed& barrier) {
        const Segment& spine = barrier.spine;
        const Vec2 away = point - spine.nearestTo(point);
        const Vec2 along = spine.to - spine.from;
        if (const double gap = length(away) - barrier.radius; gap < reach)
            walls.push_back({unit(away), std::max(0.0, gap),
                             dot(point - spine.from, along) >= 0 && dot(point - spine.to, along) <= 0});
        return true;
    });
}

Vec2 Barriers::push(Vec2 point, double reach) const {
    Vec2 sum;
    double strongest = 0;
    forEachNear({point, point}, reach, [&](const Boxed& barrier) {
        const Vec2 away = point - barrier.spine.nearestTo(point);
        const double strength = std::clamp(1 - (length(away) - barrier.radius) / reach, 0.0, 1.0);
        sum += strength * unit(away);
        strongest = std::max(strongest, strength);
        return true;
    });
    // A fence of many short pieces pushes no harder than one of few.
    return length(sum) > strongest ? strongest * unit(sum) : sum;
}

} // namespace drover
