#pragma once

#include "core/dogs/strategy.h"

namespace drover {

/// Each dog follows a recorded dog's path, whatever the herd does. A dog without a path stands still.
StrategyEntry replayStrategy();

} // namespace drover
