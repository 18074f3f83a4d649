#pragma once

#include "analysis/fit/fitted_herd.h"
#include "analysis/study/stage.h"

namespace drover {

/// Fits a herd to the study's data, by the `method` that names its request, or by the best if that is empty. While it
/// works, it shows a FittedHerd that has only a scenario.
StageOf<FittedHerd> fitStage(const std::string& method = {});

/// The stage of the fit that was asked for last, or of the first to come.
StageOf<FittedHerd> latestFitStage(const Study& study);

/// The fit that the study's own scenario came from, if that is unchanged and up to date; else null.
std::shared_ptr<const FittedHerd> fitOnView(const Evaluator& results);

} // namespace drover
