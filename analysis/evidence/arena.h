#pragma once

#include "core/tracks/tracks.h"
#include "core/world/field.h"

#include <string>
#include <vector>

namespace drover {

/// The walls that a recording's animals keep within.
struct Arena {
    std::vector<Obstacle> outline; ///< one shape, or none in the open
    std::vector<Obstacle> holes;
    Vec2 origin; ///< of the shapes, in the coordinates of the tracks
    bool isGiven = false;

    /// An outline counts only if the animals come right up to most of it, again and again.
    static Arena of(const Tracks& tracks);

    /// The same walls, with an origin that is near them. A simulation could not resolve a step far from its own.
    Arena nearItsOrigin() const;
    bool exists() const { return !outline.empty(); }
    /// The ground of a simulation of tracks that have this `period`.
    FieldSettings field(Vec2 period) const;
    /// The share of the herd's positions that lie within it and outside its holes.
    double shareWithin(const Tracks& tracks) const;
    /// Such as "a circle with a radius of 0.25 m, and 1 hole".
    std::string description(const Units& units) const;
};

} // namespace drover
