#pragma once

#include "analysis/figures/figure.h"
#include "analysis/figures/figure_settings.h"
#include "core/sim/scenario.h"

namespace drover {

/// A scenario's field and goal, with the paths of the `run` that is given when it is drawn.
Figure farmFigure(const Scenario& scenario, std::function<std::shared_ptr<const Recording>()> run,
                  const FigureSettings& settings);

} // namespace drover
