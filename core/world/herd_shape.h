#pragma once

#include "core/base/vec2.h"

#include <span>

namespace drover {

/// The herd as a dog sees it at a glance. All zero for an empty herd.
struct HerdShape {
    Vec2 centre;
    Vec2 farthest;     ///< from the centre to the animal farthest from it
    double radius = 0; ///< of the evenly filled disc with the herd's mean squared distance
    Vec2 heading;      ///< the mean of its animals' headings; the simulation fills it in

    static HerdShape of(std::span<const Vec2> positions, Vec2 period);
};

} // namespace drover
