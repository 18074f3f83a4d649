#pragma once

#include "core/base/range.h"
#include "core/base/vec2.h"

#include <algorithm>
#include <span>
#include <vector>

namespace drover {

struct Segment {
    Vec2 from;
    Vec2 to;

    Vec2 nearestTo(Vec2 point) const {
        const Vec2 along = to - from;
        const double size = lengthSquared(along);
        return size > 0 ? from + std::clamp(dot(point - from, along) / size, 0.0, 1.0) * along : from;
    }
    double distanceTo(Vec2 point) const { return length(point - nearestTo(point)); }
    /// Whether each has its ends strictly on either side of the other.
    bool crosses(const Segment& other) const;
    double distanceTo(const Segment& other) const;
};

/// Corners in order. As an area, the last is joined to the first.
using Outline = std::vector<Vec2>;

/// A rectangle whose sides follow the axes.
struct Box {
    Vec2 centre;
    Vec2 size;

    static Box around(std::span<const Vec2> points);
};

std::vector<Segment> sidesOf(const Outline& outline, bool closed);
bool encloses(const Outline& area, Vec2 point);
/// A point well inside an area, also if that is concave.
Vec2 pointInside(const Outline& area);

} // namespace drover
