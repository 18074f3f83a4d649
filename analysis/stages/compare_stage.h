#pragma once

#include "analysis/compare/comparison.h"
#include "analysis/study/stage.h"

namespace drover {

/// The data against the study's other tracks, or else against its simulation.
const StageOf<Comparison>& compareStage();

/// For a paper's methods.
inline constexpr const char* distanceMethod =
    "The distance between two distributions was their 1-Wasserstein distance over the recording's standard deviation, "
    "and the five-measure distance its mean over cohesion, polarization, elongation, speed and nearest-neighbour "
    "distance.";

} // namespace drover
