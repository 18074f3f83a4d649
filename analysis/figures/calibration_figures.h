#pragma once

#include "analysis/calibrate/calibration.h"
#include "analysis/figures/figure.h"

namespace drover {

Figure searchFigure(const std::vector<Generation>& history);

/// The search, the distance of each measure, the three kinds of noise, and the ranking.
std::vector<Figure> calibrationFigures(const Calibration& calibration);

} // namespace drover
