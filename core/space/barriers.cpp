#include "core/space/barriers.h"

#include <algorithm>

namespace drover {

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
}

bool Barriers::Boxed::mayBeWithin(const Segment& path, double distance) const {
    return std::min(path.from.x, path.to.x) <= east.high + distance &&
           std::max(path.from.x, path.to.x) >= east.low - distance &&
           std::min(path.from.y, path.to.y) <= north.high + distance &&
           std::max(path.from.y, path.to.y) >= north.low - distance;
}

double Barriers::clearance(const Segment& path, double limit) const {
    for (const Boxed& barrier : all_) {
        if (barrier.mayBeWithin(path, limit)) limit = std::min(limit, barrier.spine.distanceTo(path) - barrier.radius);
        if (limit <= 0) break;
    }
    return limit;
}

const Barriers::Boxed* Barriers::firstBlocking(const Segment& path) const {
    const Boxed* first = nullptr;
    double nearest = infinity;
    for (const Boxed& barrier : all_) {
        if (!barrier.mayBeWithin(path, skin_)) continue;
        const double gap = barrier.spine.distanceTo(path) - barrier.radius;
        if (gap >= skin_) continue;
        const double atStart = barrier.spine.distanceTo(path.from) - barrier.radius;
        if (gap >= atStart * (1 - std::copysign(1e-9, atStart)) || atStart >= nearest) continue;
        first = &barrier;
        nearest = atStart;
    }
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

Vec2 Barriers::push(Vec2 point, double reach) const {
    Vec2 sum;
    double strongest = 0;
    for (const Boxed& barrier : all_) {
        if (!barrier.mayBeWithin({point, point}, reach)) continue;
        const Vec2 away = point - barrier.spine.nearestTo(point);
        const double strength = std::clamp(1 - (length(away) - barrier.radius) / reach, 0.0, 1.0);
        sum += strength * unit(away);
        strongest = std::max(strongest, strength);
    }
    // A fence of many short pieces pushes no harder than one of few.
    return length(sum) > strongest ? strongest * unit(sum) : sum;
}

} // namespace drover
