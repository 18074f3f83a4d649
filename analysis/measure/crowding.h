#pragma once

#include "core/base/progress.h"
#include "core/sim/estimator.h"
#include "core/tracks/tracks.h"

namespace drover {

/// For each row; NaN outside the herd and where there is no value.
struct Crowding {
    /// By default the k-nearest-neighbour estimate (k − 1) / (π r²), r reaching the k-th neighbour. It is unbiased in a
    /// Poisson pattern, and has no correction for the herd's edge.
    std::vector<double> density;
    std::vector<double> nearestNeighbour;
    std::vector<Vec2> velocityAround; ///< the mean of the k nearest; empty unless that is the reference
    std::optional<double> radius;     ///< if the density needs one
    int fewestNeighbours = 0;         ///< the lowest k that was used; under the wanted one for a small herd
};

Crowding crowdingOf(const Tracks& tracks, const Estimator& estimator, std::span<const Vec2> velocities,
                    Progress& progress);

} // namespace drover
