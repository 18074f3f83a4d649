#pragma once

#include "analysis/fit/fit_method.h"

namespace drover {

/// Searches the model `grazer` until its pictures are like those of the recording.
FitMethod flockMethod();

} // namespace drover
