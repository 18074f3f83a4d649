#pragma once

#include "analysis/calibrate/calibration.h"
#include "analysis/study/stage.h"

namespace drover {

/// Fits the study's `calibrationStart` to its data. While it searches, it shows a Calibration that has only its
/// history.
const StageOf<Calibration>& calibrationStage();

} // namespace drover
