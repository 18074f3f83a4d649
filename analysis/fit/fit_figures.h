#pragma once

#include "analysis/figures/figure.h"
#include "analysis/fit/fitted_herd.h"

namespace drover {

/// Of a herd that was judged: both laws, its distances, and the herds that it was ranked with.
std::vector<Figure> judgingFigures(const FittedHerd& herd);

} // namespace drover
