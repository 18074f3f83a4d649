#pragma once

#include "analysis/recording/recording.h"

namespace drover {

/// Makes the median length of each frame's bodies the unit of length. Throws NeedsSettings if no body has a length.
void measureInBodyLengths(Recording& recording);

} // namespace drover
