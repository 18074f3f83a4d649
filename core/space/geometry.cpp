#include "core/space/geometry.h"

#include <algorithm>

namespace drover {

bool Segment::crosses(const Segment& other) const {
    const auto straddles = [](const Segment& line, const Segment& ends) {
        return cross(line.to - line.from, ends.from - line.from) * cross(line.to - line.from, ends.to - line.from) < 0;
    };
    return straddles(*this, other) && straddles(other, *this);
}

double Segment::distanceTo(const Segment& other) const {
    if (crosses(other)) return 0;
    const auto gap = [](const Segment& line, Vec2 point) { return lengthSquared(point - line.nearestTo(point)); };
    return std::sqrt(std::min({gap(*this, other.from), gap(*this, other.to), gap(other, from), gap(other, to)}));
}

Box Box::around(std::span<const Vec2> points) {
    Range east = Range::none();
    Range north = Range::none();
    for (const Vec2 point : points) {
        east.include(point.x);
        north.include(point.y);
    }
    return {{east.middle(), north.middle()}, {east.size(), north.size()}};
}

std::vector<Segment> sidesOf(const Outline& outline, bool closed) {
    std::vector<Segment> sides;
    for (std::size_t i = 1; i < outline.size(); ++i) sides.push_back({outline[i - 1], outline[i]});
    if (closed && outline.size() > 2) sides.push_back({outline.back(), outline.front()});
    return sides;
}

bool encloses(const Outline& area, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < area.size(); ++i) {
        const Vec2 a = area[i];
        const Vec2 b = area[i + 1 < area.size() ? i + 1 : 0];
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
            inside = !inside;
    }
    return inside;
}

Vec2 pointInside(const Outline& area) {
    constexpr int steps = 16;
    Range east = Range::none();
    Range north = Range::none();
    for (const Vec2 corner : area) {
        east.include(corner.x);
        north.include(corner.y);
    }
    const std::vector<Segment> sides = sidesOf(area, true);
    const Vec2 middle{east.middle(), north.middle()};
    Vec2 best = middle;
    double bestRoom = -infinity;
    for (int row = 1; row < steps; ++row) {
        for (int column = 1; column < steps; ++column) {
            const Vec2 point{east.low + east.size() * column / steps, north.low + north.size() * row / steps};
            double room = infinity;
            for (const Segment& side : sides) room = std::min(room, side.distanceTo(point));
            room -= 1e-3 * length(point - middle); // settles ties along the spine of a long area
            if (room <= bestRoom || !encloses(area, point)) continue;
            best = point;
            bestRoom = room;
        }
    }
    return best;
}

} // namespace drover
