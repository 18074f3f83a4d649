#pragma once

#include "core/dogs/ground_map.h"

namespace drover {

/// Animals that see each other, taken as one that has their mean place, heading and speed.
struct SketchedGroup {
    Vec2 centre;
    Vec2 heading;
    double speed = 0;
    double radius = 0;
    double weight = 1;     ///< how much it counts; the weights of a herd add up to 1
    double loneliness = 0; ///< from 0 for a group that is company enough, to 1 for one animal

    /// Takes one step of `dt` before `dogs`, as the herd's traits say that it will. `agility` multiplies its turning.
    /// A small group makes for the `flock`, even through a fence.
    void advance(const View& view, GroundMap& map, std::span<const Dog> dogs, Vec2 flock, double dt, double agility);
};

/// The hindmost group first, and then the two largest others. With `focus` above 0, the hindmost animals count for
/// more.
std::vector<SketchedGroup> sketchOf(const View& view, GroundMap& map, double focus);

} // namespace drover
