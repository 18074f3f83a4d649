#pragma once

#include "core/world/field.h"

#include <span>
#include <vector>

namespace drover {

/// The start of the best way somewhere.
struct Leg {
    Vec2 offset;              ///< to the first waypoint
    Vec2 onward;              ///< the unit direction from there; zero if that is the end
    double length = infinity; ///< of the whole way, with a toll for tight places; infinite if there is none
};

/// Ways round the barriers of a field, on a graph of waypoints that stand off their ends and in their gates.
/// They lead straight through the Copses of a wood. Every call takes the field that it was made for.
class Routes {
public:
    /// Any of some points, and the way there from each waypoint.
    struct Destination {
        std::vector<Vec2> points;
        std::vector<Leg> fromWaypoint;
    };

    Routes() = default;
    /// Ways keep `berth` from barriers where there is room.
    Routes(const Field& field, double berth);

    Destination to(const Field& field, std::vector<Vec2> points) const;
    Leg from(const Field& field, Vec2 point, const Destination& destination) const;
    /// The length of a straight line, with its toll; infinite if it is blocked.
    double cost(const Field& field, Vec2 from, Vec2 to) const;
    /// For one animal: to the next corner of its way to `point`, turned past any copse that is just ahead.
    Vec2 stepTowards(const Field& field, Vec2 start, Vec2 point) const;
    double berth() const { return berth_; }
    /// Those that the ways lead round.
    const Barriers& barriers() const { return barriers_; }

private:
    bool isClear(const Field& field, Vec2 from, Vec2 to) const { return !barriers_.blocks(field.line(from, to)); }
    void addWaypoint(const Field& field, Vec2 anchor, Vec2 outward);
    Leg straightTo(const Field& field, Vec2 point, std::span<const Vec2> ends) const;

    Barriers barriers_;
    double berth_ = 1;
    double widestCopse_ = 0;
    std::vector<Vec2> waypoints_;
    std::vector<double> costs_; ///< between each pair of waypoints
};

} // namespace drover
