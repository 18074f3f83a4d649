#pragma once

#include "analysis/calibrate/calibration.h"
#include "analysis/figures/figure.h"

namespace drover {

Figure searchFigure(const ModelFit& fit);
/// For a person: the values and their intervals in the recording's units.
Table realValuesTable(const ModelFit& fit);

/// The search, the distance of each measure, the three kinds of noise, and the ranking.
std::vector<Figure> calibrationFigures(const Calibration& calibration);

} // namespace drover
