#pragma once

#include "core/base/parameter.h"
#include "core/space/barriers.h"

#include <span>
#include <vector>

namespace drover {

struct Circle {
    Vec2 centre;
    double radius = 0;
};

/// What stands on a field.
struct Layout {
    /// The most pieces of fence and sides of obstacles. Finding routes takes time as the cube of this.
    static constexpr std::size_t mostBarriers = 400;

    std::vector<Circle> rounds;    ///< obstacles
    std::vector<Outline> polygons; ///< obstacles
    std::vector<Outline> fences;
    std::vector<Outline> pens;
    std::vector<Circle> gates; ///< no fence and no side of a pen stands within one

    /// From the rows of the settings of these names. Throws Error, naming the row, if one has the wrong shape.
    static Layout of(const Rows& obstacles, const Rows& fences, const Rows& pens, const Rows& gates);

    /// The fences and the sides of the pens, with the gates cut out.
    std::vector<Segment> rails() const;
    std::vector<Barrier> barriers() const;
    bool isInObstacle(Vec2 point) const;
    bool isInPen(Vec2 point) const;
};

/// A row of field.pens or field.obstacles as an area: four numbers are opposite corners of a rectangle.
Outline areaOf(std::span<const double> row);

} // namespace drover
