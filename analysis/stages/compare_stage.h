#pragma once

#include "analysis/compare/comparison.h"
#include "analysis/study/stage.h"

namespace drover {

/// The data against the study's other tracks, or else against its simulation.
const StageOf<Comparison>& compareStage();

/// Of the study's comparison. A herd that the study has fitted keeps the verdict of its fit, which was judged on data
/// that it had not seen. It lives as long as both arguments.
const Realism& verdictOn(const Comparison& comparison, const Evaluator& results);

/// For a paper's methods.
inline constexpr const char* distanceMethod =
    "The distance between two distributions was their 1-Wasserstein distance over the recording's standard deviation, "
    "and the five-measure distance its mean over cohesion, polarization, elongation, speed and nearest-neighbour "
    "distance.";

} // namespace drover
