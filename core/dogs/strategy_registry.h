#pragma once

#include "core/dogs/strategy.h"

namespace drover {

/// Only a script adds to it, and only while nothing runs.
std::vector<StrategyEntry>& strategies();

// Each is in a source file of its own.
StrategyEntry arcStrategy();
StrategyEntry chaseStrategy();
StrategyEntry collectDriveStrategy();
StrategyEntry farthestStrategy();
StrategyEntry learnedStrategy();
StrategyEntry lineStrategy();
StrategyEntry lookAheadStrategy();
StrategyEntry manualStrategy();
StrategyEntry networkStrategy();
StrategyEntry replayStrategy();
StrategyEntry sideToSideStrategy();
StrategyEntry straightStrategy();

} // namespace drover
