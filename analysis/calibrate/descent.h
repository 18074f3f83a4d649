#pragma once

#include "analysis/calibrate/posterior.h"

namespace drover {

/// A search for the point whose misfits are least on average over seeds.
struct Descent {
    Point start;
    std::size_t simulations = 0;
    double firstWidth = 0.15; ///< of the cloud of points in the first round
    std::uint64_t seed = 1;
    /// Is called on several threads, with another `index` each time.
    std::function<Misfits(const Point&, std::size_t index)> simulate;
    /// Takes the sorted mean sizes of the misfits of each round, and returns whether to go on.
    std::function<bool(std::span<const double>)> watch;
};

/// Each round simulates a cloud of points about the best so far, regresses the misfits r on them for the Jacobian J,
/// and steps along −(JᵀJ + λ I)⁻¹ Jᵀr (Levenberg 1944), with a fixed λ. It uses each misfit and not only their sum, so
/// it needs far fewer runs than CMA-ES where one run is very noisy.
Point descend(const Descent& descent);

} // namespace drover
