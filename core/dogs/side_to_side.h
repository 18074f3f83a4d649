#pragma once

#include "core/dogs/strategy.h"

namespace drover {

/// Sweep to and fro across the steering point. Several dogs each sweep a sector.
StrategyEntry sideToSideStrategy();

} // namespace drover
