#pragma once

#include "core/dogs/strategy.h"

namespace drover {

/// Farthest-agent targeting, after Tsunoda et al. 2018: push whichever animal is farthest from the goal.
StrategyEntry farthestStrategy();

} // namespace drover
