#pragma once

#include "analysis/compare/comparison.h"
#include "analysis/figures/figure.h"
#include "analysis/figures/figure_settings.h"

namespace drover {

enum class CompareTopic : std::uint8_t { overview, distributions, maps, surroundings, motion };

std::vector<Figure> compareFigures(const Comparison& comparison, CompareTopic topic, const FigureSettings& settings);
/// Those of every topic.
std::vector<Figure> compareFigures(const Comparison& comparison, const FigureSettings& settings);

Figure sideBySideFigure(const Comparison& comparison, const FigureSettings& settings);

} // namespace drover
