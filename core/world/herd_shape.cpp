#include "core/world/herd_shape.h"

#include "core/space/centroid.h"

namespace drover {

HerdShape HerdShape::of(std::span<const Vec2> positions, Vec2 period) {
    if (positions.empty()) return {};
    HerdShape shape{.centre = centroidOf(positions, period)};
    double squares = 0;
    for (const Vec2 position : positions) {
        const Vec2 offset = shortest(position - shape.centre, period);
        squares += lengthSquared(offset);
        if (lengthSquared(offset) > lengthSquared(shape.farthest)) shape.farthest = offset;
    }
    shape.radius = std::sqrt(2 * squares / static_cast<double>(positions.size()));
    return shape;
}

} // namespace drover
