#pragma once

#include "analysis/recording/recording.h"

namespace drover {

// Pictures of the ground from a recording's footage, which it must have. Both throw Error if that cannot be read.

/// One frame, as seen from straight above.
Raster frameOnTheGround(const Recording& recording, std::int64_t frame, const Box& area);

/// The median of many frames, each without its animals. Ground that they always hide is filled in from round about.
Raster mosaicOf(const Recording& recording, const Box& area);

/// Pixels along the longer side of a picture of the ground: enough for a page's width at 300 dpi.
inline constexpr double mostGroundPixels = 2100;

} // namespace drover
