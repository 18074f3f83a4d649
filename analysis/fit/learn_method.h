#pragma once

#include "analysis/fit/fit_method.h"

namespace drover {

/// Regresses each change of velocity on what the animal could sense.
FitMethod learnMethod();

} // namespace drover
