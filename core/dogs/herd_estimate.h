#pragma once

#include "core/dogs/eyesight.h"
#include "core/world/herd_traits.h"

namespace drover {

/// What the dogs take their herd to be like. The members mean what they do in HerdTraits.
struct HerdEstimate {
    double personalSpace = 1;
    double flightDistance = 1;
    double drivenSpeed = 1;
    double fleeSpeed = 1;

    double packedRadius(std::size_t count) const { return drover::packedRadius(personalSpace, count); }
    double gatheredRadius(std::size_t count) const { return drover::gatheredRadius(personalSpace, count); }
};

/// What a user tells the dogs about the herd, in place of their own estimate.
struct Briefing {
    static constexpr std::string_view section = "dogs";

    std::optional<double> personalSpace;
    std::optional<double> flightDistance;
    std::optional<double> drivenSpeed;
    std::optional<double> fleeSpeed;

    HerdEstimate over(const HerdEstimate& own) const;
    static void describe(Schema<Briefing>& s);
};

/// Makes a HerdEstimate from what the dogs see. It starts from a usual flock of sheep.
class HerdEstimator {
public:
    /// `dogSpeed` is a dog's top speed, and `second` the length of one in the scenario's time.
    HerdEstimate update(const Sighting& herd, std::span<const Dog> dogs, const Field& field, double time,
                        double dogSpeed, double second);

private:
    double lastGlance_ = -infinity;
    double firstSpacing_ = 0; ///< 0 until two animals have been seen
    double spacing_ = 0;
    double retreat_ = 0; ///< the speed of the animals that are nearest to a dog, smoothed
    double fastest_ = 0; ///< of that
};

} // namespace drover
