#pragma once

#include "core/tracks/tracks.h"

namespace drover {

/// Where a clip's times are those of a steady frame rate, rounded to a few decimals, puts the exact ones back.
/// Other times stay as they are. True if any clip changed.
bool evenOutRoundedTimes(Tracks& tracks, bool framesAreNumbered);

} // namespace drover
