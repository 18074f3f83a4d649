#pragma once

#include "core/dogs/strategy.h"

namespace drover {

/// Hold the steering point. Several dogs keep close together there.
StrategyEntry straightStrategy();

} // namespace drover
