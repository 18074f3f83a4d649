#pragma once

#include "core/dogs/strategy.h"
#include "core/world/view.h"

namespace drover {

/// The dogs of one run. It stands between the world and their strategy, which it shows only what they can know.
class Pack {
public:
    /// The dogs keep their memory, unless the strategy is another. `metric` is about a metre and a metre a second.
    void configure(const StrategyEntry& entry, const StrategyInput& input, Scale metric);

    /// Writes each dog's wanted velocity and steering point into `next`, which starts as a copy of the dogs.
    void steer(const View& world, std::span<Dog> next);
    const DogLimits& limits() const { return limits_; }

private:
    /// Ways for a herd of this radius.
    struct Ways {
        double radius = 0;
        Goal goal;
    };

    const Ways& waysFor(const View& world, const HerdEstimate& estimate);

    std::unique_ptr<Strategy> strategy_;
    std::string name_;
    bool goesBySight_ = true;
    DogLimits limits_;
    SightSettings sight_;
    Briefing briefing_;
    Scale metric_;
    DogMemory memory_;
};

} // namespace drover
