#pragma once

#include "analysis/calibrate/calibration.h"
#include "analysis/fit/fit_method.h"

namespace drover {

/// What a search by simulation gives its user. `own` is the scenario that the herd goes into.
Fitted fittedBy(const Calibration& calibration, const Scenario& own, Effort effort);

/// Of a herd that `fittedBy` gave: its numbers, their intervals, and its distances beside those of its rivals.
void describeCalibration(const std::shared_ptr<const FittedHerd>& herd, Chapter& chapter);

} // namespace drover
