#pragma once

#include "ui/figures/figure.h"

namespace drover {

/// One fit: its points, its line and the line's 95 % band.
Figure fitFigure(const Analysed& subject, LawFit kind);

std::vector<Vec2> plotPointsOf(const Fit& fit);

} // namespace drover
