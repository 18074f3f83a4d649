#pragma once

#include "core/dogs/strategy.h"

namespace drover {

/// A player steers. Several dogs move together.
StrategyEntry manualStrategy();

} // namespace drover
