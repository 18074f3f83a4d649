#pragma once

#include "analysis/calibrate/calibration.h"
#include "analysis/fit/fit_herd.h"
#include "analysis/learn/learning.h"

namespace drover::test {

/// By the method of that name, or by the best if it is empty. It starts from `pasture` unless there is a `start`.
FittedHerd fitOf(const Recording& recording, const std::string& method, const std::vector<Assignment>& assignments = {},
                 const std::optional<Scenario>& start = {});

/// What the methods calibrate and flock found, and what learn did.
Calibration calibrationOf(const FittedHerd& herd);
Learning learningOf(const FittedHerd& herd);

/// What the judge makes of two sets as they are, with no faults imitated.
Realism realismBetween(const Tracks& first, const Tracks& second);

} // namespace drover::test
