#pragma once

#include "core/dogs/strategy.h"

namespace drover {

StrategyEntry networkStrategy();

} // namespace drover
