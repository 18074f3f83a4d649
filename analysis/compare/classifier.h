#pragma once

#include "analysis/compare/windows.h"
#include "core/base/progress.h"
#include "core/base/statistics.h"

namespace drover {

/// Of the first set, then of the second.
using WindowSets = std::array<std::vector<Window>, 2>;

/// The share of pairs in which the value from `higher` is the higher one, a tie counting half. Leaves out NaN.
double shareHigher(std::vector<double> lower, std::span<const double> higher);

/// How well a random forest tells the windows of the two sets apart: the area under its ROC curve, with a jackknife's
/// interval. Each part is judged by a forest that has seen only the others; or, if there are windows to `learnFrom`,
/// only those. NaN with too few.
Estimate aucOf(const WindowSets& judged, const WindowSets& learnFrom, Progress& progress);

} // namespace drover
