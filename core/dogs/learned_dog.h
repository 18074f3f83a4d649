#pragma once

#include "core/dogs/strategy.h"

namespace drover {

/// A dog that follows the rules which `drover learn` found in a recording.
StrategyEntry learnedStrategy();

} // namespace drover
