#pragma once

#include "core/dogs/strategy.h"

namespace drover {

/// Strömbom et al. 2014: fetch the farthest sheep while the herd is too wide, else push the herd from behind.
StrategyEntry collectDriveStrategy();

} // namespace drover
