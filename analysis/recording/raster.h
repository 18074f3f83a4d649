#pragma once

#include "core/space/geometry.h"

#include <cstdint>
#include <vector>

namespace drover {

/// Square cells that follow the axes. They are numbered row after row, from the north-west.
struct MapGrid {
    Vec2 northWest;
    double cell = 1;
    int width = 0;
    int height = 0;

    /// Its lines lie on multiples of `cell`.
    static MapGrid over(const Box& area, double cell) {
        const Vec2 corner = cell * Vec2{std::floor((area.centre.x - area.size.x / 2) / cell),
                                        std::floor((area.centre.y + area.size.y / 2) / cell) + 1};
        return {corner, cell, static_cast<int>((area.centre.x + area.size.x / 2 - corner.x) / cell) + 1,
                static_cast<int>((corner.y - area.centre.y + area.size.y / 2) / cell) + 1};
    }

    std::size_t size() const { return static_cast<std::size_t>(width) * height; }
    Vec2 southEast() const { return northWest + cell * Vec2{1.0 * width, -1.0 * height}; }
    Vec2 centreOf(std::size_t index) const {
        const std::size_t row = index / width;
        return northWest + cell * Vec2{static_cast<double>(index % width) + 0.5, -static_cast<double>(row) - 0.5};
    }
    /// `size()` for a point outside it.
    std::size_t indexOf(Vec2 point) const {
        const Vec2 at = Vec2{point.x - northWest.x, northWest.y - point.y} / cell;
        return at.x >= 0 && at.y > 0 && at.x < width && at.y <= height
                   ? (static_cast<std::size_t>(std::ceil(at.y)) - 1) * width + static_cast<std::size_t>(at.x)
                   : size();
    }
};

/// A picture that lies on the ground.
struct Raster {
    MapGrid grid;
    std::vector<std::uint32_t> pixels; ///< 0xAARRGGBB; empty if there is no picture
};

} // namespace drover
