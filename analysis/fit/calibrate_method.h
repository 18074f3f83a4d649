#pragma once

#include "analysis/fit/fit_method.h"

namespace drover {

/// Searches the scenario's own model until its group measures are distributed as the recording's.
FitMethod calibrateMethod();

} // namespace drover
