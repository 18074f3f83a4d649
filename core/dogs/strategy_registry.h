#pragma once

#include "core/dogs/strategy.h"

namespace drover {

/// Only a script adds to it, and only while nothing runs.
std::vector<StrategyEntry>& strategies();

} // namespace drover
