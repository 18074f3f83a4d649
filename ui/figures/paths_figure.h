#pragma once

#include "analysis/read/recording.h"
#include "ui/figures/figure.h"

namespace drover {

/// The paths of the first clip, thinned, with the dogs apart.
Figure pathsFigure(const Recording& recording);

} // namespace drover
