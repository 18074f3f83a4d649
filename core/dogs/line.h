#pragma once

#include "core/dogs/strategy.h"

namespace drover {

/// Dogs abreast, on a line through the steering point.
StrategyEntry lineStrategy();

} // namespace drover
