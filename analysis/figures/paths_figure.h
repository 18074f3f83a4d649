#pragma once

#include "analysis/figures/figure.h"
#include "analysis/recording/recording.h"

namespace drover {

/// The paths of the first clip, thinned, with the dogs apart.
Figure pathsFigure(const Recording& recording);

} // namespace drover
