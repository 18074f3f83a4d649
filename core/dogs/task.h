#pragma once

#include "core/dogs/dog_view.h"

#include <optional>
#include <vector>

namespace drover {

/// The animals that the dogs should work on now, and where to take them.
///
/// On a bare field that is the whole herd. Among fences it is the hindmost group that is not yet penned,
/// so that nobody is left behind at a gate.
struct Task {
    Vec2 centre;
    double radius = 0;         ///< of the evenly filled disc with the group's mean squared distance
    Vec2 velocity;             ///< the group's mean
    std::vector<Vec2> members; ///< from the centre; empty if there is nothing to do
    Leg leg;                   ///< its way to the goal
    bool amongBarriers = false;

    Vec2 way() const { return unit(leg.offset); }
    /// The dogs remember it.
    static Task takeUp(const DogView& view);
};

/// For each dog, the animal that it should fetch, from the centre: the farthest beyond `gatheredRadius` among those
/// that it is best placed for. A dog with none is free to drive.
std::vector<std::optional<Vec2>> straysFor(const DogView& view, const Task& task, double gatheredRadius);

/// For each dog, its place from 0 to 1 across the herd's rear, in the order in which the dogs already stand.
std::vector<double> placesAcross(const DogView& view, const Task& task, Vec2 rearward);

} // namespace drover
