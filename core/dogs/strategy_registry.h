#pragma once

#include "core/dogs/strategy.h"

namespace drover {

const std::vector<StrategyEntry>& strategies();

} // namespace drover
