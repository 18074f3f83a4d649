#pragma once

#include "analysis/figures/figure.h"

namespace drover {

/// One fit: its points, its line and the line's 95 % band.
Figure fitFigure(const AnalysedRecording& subject, LawFit kind);

} // namespace drover
