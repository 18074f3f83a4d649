#pragma once

#include "core/dogs/dog_view.h"

#include <unordered_map>

namespace drover {

/// What a part of a herd finds at each place of a field, worked out on a grid when it is first asked for.
class GroundMap {
public:
    struct Place {
        double left = 0; ///< the length of the way to the goal
        Vec2 way;
        Vec2 push;         ///< of walls and fences that a part of the herd is near: 1 at contact
        double room = 0;   ///< a step that is shorter meets nothing
        double narrow = 0; ///< from 0 in the open to 1 in a gate
    };

    /// For a herd of that `radius`, on ways that keep `berth` from fences where there is room.
    GroundMap(Field field, const GoalSettings& goal, double radius, double berth);

    double radius() const { return radius_; }
    double berth() const { return berth_; }
    const GoalSettings& goal() const { return goal_.settings(); }
    Place at(Vec2 point);
    /// Where a step from that `place` ends. It stays a cell from every fence, so that its cell is on its own side.
    Vec2 move(const Place& place, Vec2 from, Vec2 step) const {
        return lengthSquared(step) < square(place.room) ? from + step : forCentres_.move(from, step);
    }
    /// `point`, moved that far from the fences.
    Vec2 offFences(Vec2 point) const { return field_.move(point, cell_ * field_.push(point, cell_)); }

private:
    Field field_;
    double radius_;
    double berth_;
    double cell_;
    Field forCentres_;
    Goal goal_;
    std::unordered_map<std::int64_t, Place> places_;
};

} // namespace drover
