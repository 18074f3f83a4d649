#pragma once

#include "core/world/field.h"

namespace drover {

/// A drawn line, spread into a field of directions by a blur that stops at barriers.
class DrawnPath {
public:
    DrawnPath() = default;
    /// `corners` has two or more. Animals farther than `halfWidth` from the line are also led back to it.
    DrawnPath(const Outline& corners, double halfWidth);

    /// A unit direction; zero if no part of the line can be seen from `point`.
    /// Where the line crosses itself, `heading` decides which way is followed.
    Vec2 flowAt(const Field& field, Vec2 point, Vec2 heading) const;
    /// To the nearest part of the line, and along it to its end.
    double lengthLeft(const Field& field, Vec2 point) const;
    /// Evenly spaced along the line.
    const Outline& points() const { return points_; }

private:
    Outline points_;
    double spacing_ = 0;
    double halfWidth_ = 1;
};

} // namespace drover
