#pragma once

#include "analysis/study/figure_settings.h"
#include "ui/figures/figure.h"

namespace drover {

/// The maps in both frames of reference, both fits, and the distributions of cohesion, polarization and speed.
/// `peer` may be empty; if it is not, the maps share their colour scales with its.
std::vector<Figure> analysisFigures(const Analysed& subject, const Analysed& peer, const FigureSettings& settings);

} // namespace drover
