#pragma once

#include "core/base/random.h"
#include "core/dogs/dog_memory.h"
#include "core/dogs/eyesight.h"
#include "core/dogs/herd_estimate.h"
#include "core/world/goal.h"

namespace drover {

/// All that a strategy may read at the start of a step. Nothing in it comes from the herd's model.
struct DogView {
    const Sighting& herd;
    std::size_t headCount; ///< how many animals there should be
    const HerdEstimate& estimate;
    std::span<const Dog> dogs;
    const Field& field;
    const Goal& goal;     ///< with ways for a herd as wide as the dogs take this one to be
    const Routes& routes; ///< for a dog
    const Handling& handling;
    DogMemory& memory;
    std::uint64_t seed;
    std::uint64_t step;
    double dt;
    double second; ///< its length in the scenario's unit of time, or what stands for one

    double time() const { return static_cast<double>(step) * dt; }
};

} // namespace drover
