#pragma once

#include "core/sim/scenario.h"

namespace drover {

/// Where everyone is before the first step, relative to `origin`.
struct Start {
    Vec2 origin; ///< keeps single precision fine in large coordinates
    std::vector<Vec2> positions;
    std::vector<Vec2> velocities; ///< an animal at rest gets a random heading
    std::vector<Vec2> axes; ///< unit vectors from tail to head, for a model that has them; empty or NaN if unknown
    std::vector<Vec2> dogs;
    std::vector<Vec2> dogVelocities; ///< empty if they stand
    std::vector<DogPath> recordedDogs;
    std::optional<Vec2> goal;          ///< a point that replaces the scenario's goal
    std::optional<double> timeStep;    ///< replaces the model's own
    std::optional<std::uint64_t> seed; ///< replaces the scenario's
};

/// The start that a possible scenario's `complete` settings describe.
Start placeAnimals(const Settings& complete, const Field& field, const HerdTraits& traits);

} // namespace drover
