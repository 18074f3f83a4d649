#pragma once

#include "core/dogs/strategy.h"

namespace drover {

/// Drover's own dog, for gates and pens: it tries courses on a sketch of the herd, and starts along the best.
StrategyEntry lookAheadStrategy();

} // namespace drover
