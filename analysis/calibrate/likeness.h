#pragma once

#include "analysis/calibrate/objective.h"

namespace drover {

/// One number that sums up what a clip shows, in the recording and as the mean of some simulations.
struct Likeness {
    std::string name;
    std::string label;
    std::string unit;
    double real = missing;
    double simulated = missing;
    double misfit = missing; ///< its size, where 1 is a difference that a user would notice
};

/// What the pictures of a short clip show: the law, spacing, density, cohesion, speeds and how the bodies lie. A misfit
/// is a ratio or an angle, and not in standard deviations, since one clip hardly varies. `target` must outlive this.
Objective likenessObjective(const Target& target);

/// Those numbers, for an adapted scenario on `seeds` fresh seeds.
std::vector<Likeness> likenessOf(const Target& target, const Scenario& scenario, std::uint64_t seed, std::size_t seeds);

} // namespace drover
