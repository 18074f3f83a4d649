#pragma once

#include "core/dogs/herd_sketch.h"

namespace drover {

/// Learns a herd's Response from how it has answered the dogs so far, by an extended Kalman filter on the logarithms of
/// its numbers. It starts from a usual flock, so whatever the dogs have not yet tried stays near that.
class ResponseEstimator {
public:
    static constexpr std::size_t numbers = 10;

    Response response() const;
    /// To be called at each decision.
    void observe(const DogView& view, GroundMap& map, const HerdSketch& sketch);

private:
    void learn(const DogView& view, GroundMap& map);

    HerdEstimate herd_; ///< at the first sight of it, which the numbers are multiples of
    HerdSketch before_;
    std::vector<std::pair<double, std::vector<Dog>>> dogsSince_; ///< with their times
    std::array<double, numbers> logFactors_{};
    std::array<double, numbers * numbers> information_{}; ///< beyond the prior's
};

} // namespace drover
