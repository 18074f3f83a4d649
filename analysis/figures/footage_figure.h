#pragma once

#include "analysis/figures/figure.h"
#include "analysis/figures/figure_settings.h"

namespace drover {

/// One frame with the outlines and the ids of its animals. None unless a chosen clip has footage.
std::optional<Figure> footageFigure(const AnalysedRecording& subject, const FigureSettings& settings);

} // namespace drover
