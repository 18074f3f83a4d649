#pragma once

#include "analysis/law/analysis.h"

namespace drover {

/// How much the errors of the built-in network add to the slope of a law of body axes. NaN if the bodies have no
/// lengths.
double slopeOfDetectorError(const Tracks& tracks, const Analysis& analysis);

} // namespace drover
