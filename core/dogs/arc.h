#pragma once

#include "core/dogs/strategy.h"

namespace drover {

/// Dogs on an arc round the herd, with the steering point in its middle.
StrategyEntry arcStrategy();

} // namespace drover
