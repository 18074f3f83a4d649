#pragma once

#include "core/space/barriers.h"
#include "core/space/shapes.h"

#include <span>
#include <vector>

namespace drover {

/// What stands on a field.
struct Layout {
    /// The most pieces of fence and sides of obstacles. Finding routes takes time as the square of this, or more.
    static constexpr std::size_t mostBarriers = 400;

    Outline arena;                 ///< the wall round it all; empty if there is none
    std::vector<Circle> rounds;    ///< obstacles
    std::vector<Outline> polygons; ///< obstacles
    std::vector<Outline> fences;
    std::vector<Outline> pens;
    std::vector<Circle> gates; ///< no fence and no side of a pen stands within one

    /// Throws Error if they have too many points.
    static Layout of(Outline arena, std::span<const Obstacle> obstacles, std::span<const Polyline> fences,
                     std::span<const Area> pens, std::span<const Gate> gates);

    /// The fences and the sides of the pens, with the gates cut out.
    std::vector<Segment> rails() const;
    std::vector<Barrier> barriers() const;
    bool isInObstacle(Vec2 point) const;
    bool isInPen(Vec2 point) const;
};

} // namespace drover
