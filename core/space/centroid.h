#pragma once

#include "core/base/vec2.h"

#include <span>

namespace drover {

/// The mean of `points`, of which there must be some. In a periodic field, the mean of the images
/// nearest to their circular mean, so that a herd astride an edge is still one herd.
inline Vec2 centroidOf(std::span<const Vec2> points, Vec2 period = {}) {
    Vec2 anchor = points.front();
    const auto circularMean = [&](double Vec2::* axis) {
        Vec2 sum;
        for (const Vec2 point : points) sum += direction(twoPi * (point.*axis) / (period.*axis));
        return (period.*axis) * std::atan2(sum.y, sum.x) / twoPi;
    };
    if (period.x > 0) anchor.x = circularMean(&Vec2::x);
    if (period.y > 0) anchor.y = circularMean(&Vec2::y);
    Vec2 sum;
    for (const Vec2 point : points) sum += shortest(point - anchor, period);
    return wrapped(anchor + sum / static_cast<double>(points.size()), period);
}

} // namespace drover
