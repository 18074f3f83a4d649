#pragma once

#include "core/base/random.h"
#include "core/space/neighbour_search.h"
#include "core/world/dog.h"
#include "core/world/goal.h"
#include "core/world/herd_state.h"
#include "core/world/temperament.h"

namespace drover {

/// The frozen world at the start of a step: all that a herd model may read.
struct View {
    const HerdState& herd;
    const NeighbourSearch& neighbours; ///< its slots are the herd's
    std::span<const Dog> dogs;
    const Field& field;
    const Goal& goal;
    const Routes& routes; ///< for one animal
    const Handling& handling;
    const Temperament& temperament;
    const HerdTraits& traits;
    const HerdShape& shape;
    std::uint64_t seed;
    std::uint64_t step;
    double dt;
    /// The slots that a model is to advance in this call. The simulation shares the herd out among its threads.
    std::size_t begin;
    std::size_t end;
    /// By slot; empty unless the model's traits ask for them.
    std::span<const std::vector<Neighbour>> voronoi;

    double time() const { return static_cast<double>(step) * dt; }
    Random randomFor(std::size_t slot, Purpose purpose = Purpose::model) const {
        return {seed, step, herd.id(slot), purpose};
    }

    /// Calls `work(slot, scratch)` for each of those animals. `scratch` is for neighbour queries.
    template <class Work>
    void forEachAnimal(const Work& work) const {
        std::vector<Neighbour> scratch;
        for (std::size_t slot = begin; slot < end; ++slot) work(slot, scratch);
    }
};

} // namespace drover
