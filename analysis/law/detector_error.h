#pragma once

#include "analysis/law/nulls.h"

namespace drover {

/// How much the detector's errors add to the slope of a law of body axes. The errors that were measured against
/// published boxes are put on the axes once more, and the change is taken to be that which they made the first time
/// (Cook and Stefanski 1994). NaN if the bodies have no lengths.
double slopeOfDetectorError(const Tracks& tracks, const Analysis& analysis);

} // namespace drover
