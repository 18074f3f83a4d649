#pragma once

#include "analysis/figures/figure.h"
#include "analysis/learn/learning.h"

namespace drover {

/// Each response as a curve with its band.
std::vector<Figure> responseCurveFigures(const Learning& learning);
std::vector<Figure> responseMapFigures(const Learning& learning);
/// Of one that has an arena.
Figure arenaFigure(const Learning& learning);
/// The gain of each topic's terms, and the choice of the interval.
std::vector<Figure> evidenceFigures(const Learning& learning);

/// A row for each point of a curve and each cell of a map.
Table responseTable(std::span<const RuleResponse> responses);

} // namespace drover
