#pragma once

#include "analysis/recording/recording.h"

namespace drover {

/// Turns longitude and latitude into metres east and north of the middle of the data, on WGS 84.
void projectToMetres(Recording& recording);

} // namespace drover
