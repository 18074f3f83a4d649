#pragma once

#include "analysis/calibrate/model_fit.h"
#include "analysis/figures/figure.h"

namespace drover {

/// The fitted numbers in the recording's units, for a person.
Table realValuesTable(const ModelFit& fit);
/// The intervals, the numbers that make up for each other most, and the search.
std::vector<Figure> calibrationFigures(const ModelFit& fit);

} // namespace drover
