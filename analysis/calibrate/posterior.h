#pragma once

#include "analysis/calibrate/search.h"

#include <optional>

namespace drover {

/// What a simulation gives less what was observed, in units in which 1 is a large difference.
using Misfits = std::vector<double>;

/// Which points of the unit cube an observation allows, if before it all were as likely.
struct Inference {
    Point start; ///< a point that fits well
    std::size_t simulations = 0;
    std::uint64_t seed = 1;
    /// Is called on several threads, with another `index` each time. It returns nothing once the work should end.
    std::function<Misfits(const Point&, std::size_t index)> simulate;
    /// How far the observation might have been from itself: the sum of the outer products is its covariance.
    std::vector<Misfits> jackknifeDeviations;
    /// Takes the sorted mean sizes of the misfits of each round. Returns whether to go on.
    std::function<bool(std::span<const double>)> watch;
};

struct Posterior {
    std::vector<Point> sample; ///< in no order
    Point typical;             ///< near their middle, and a good fit
};

/// With fewer than this, there is no posterior.
std::size_t fewestSimulationsFor(std::size_t dimensions);

/// None if the work ended too early. It is Bayesian inference by a synthetic likelihood (Wood 2010), exp(−mᵀ Σ⁻¹ m /
/// 2), with one Σ for all points. Each round simulates at points that are plausible so far, and fits a surrogate for
/// the mean misfits m, which differential evolution Markov chains explore (ter Braak 2006).
std::optional<Posterior> posteriorOf(const Inference& inference);

} // namespace drover
