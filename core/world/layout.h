#pragma once

#include "core/space/barriers.h"
#include "core/space/shapes.h"

#include <span>
#include <vector>

namespace drover {

/// What stands on a field.
struct Layout {
    static constexpr std::size_t mostPoints = 20'000;
    /// Of the points at which a way can turn. Finding routes takes time as the square of this, or more.
    static constexpr std::size_t mostCorners = 400;

    Outline arena;                 ///< the wall round it all; empty if there is none
    std::vector<Circle> rounds;    ///< obstacles
    std::vector<Outline> polygons; ///< obstacles
    std::vector<Outline> fences;
    std::vector<Outline> pens;
    std::vector<Circle> gates; ///< no fence and no side of a pen stands within one

    /// Throws Error if they have too many points.
    static Layout of(Outline arena, std::span<const Obstacle> obstacles, std::span<const Polyline> fences,
                     std::span<const Area> pens, std::span<const Gate> gates);

    /// With the least detail left out that brings it within `mostCorners`.
    Layout simplified() const;
    /// The fences and the sides of the pens, with the gates cut out.
    std::vector<Segment> rails() const;
    std::vector<Barrier> barriers() const;
    bool isInObstacle(Vec2 point) const;
    bool isInPen(Vec2 point) const;
};

} // namespace drover
