#pragma once

#include "analysis/figures/figure.h"
#include "analysis/figures/figure_settings.h"
#include "analysis/groups/breakdown.h"

namespace drover {

/// The paths of the first clip, for a recording that has not been analysed.
Figure pathsFigure(const Recording& recording);

/// The way of each animal over the ground. Colouring them by state needs the `breakdown`.
Figure trajectoriesFigure(const AnalysedRecording& subject, std::shared_ptr<const Breakdown> breakdown,
                          const FigureSettings& settings);

} // namespace drover
