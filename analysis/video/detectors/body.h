#pragma once

#include "core/base/vec2.h"

namespace drover {

/// An animal in a picture. All is in pixels, with y down.
struct Body {
    Vec2 centre; ///< the top left pixel's centre being (0, 0)
    double area = 0;
    double width = 0;
    double length = 0;
    double axis = 0;       ///< radians from +x towards +y
    double confidence = 1; ///< from 0 to 1
    bool isDog = false;

    /// `point` from its centre, along it and across it, such that its outline is at 1.
    Vec2 ownPlaceOf(Vec2 point) const {
        const Vec2 offset = turned(point - centre, -axis);
        return 2 * Vec2{offset.x / length, offset.y / width};
    }
};

} // namespace drover
