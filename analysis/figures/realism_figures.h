#pragma once

#include "analysis/compare/realism.h"
#include "analysis/figures/figure.h"

namespace drover {

/// The paths of each clip, what gives the second set away, and the forecast.
std::vector<Figure> realismFigures(const Realism& realism);

} // namespace drover
