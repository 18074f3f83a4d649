#pragma once

#include "core/dogs/strategy.h"

namespace drover {

/// A predator: run at the nearest animal, whatever the goal.
StrategyEntry chaseStrategy();

} // namespace drover
