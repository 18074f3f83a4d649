#include "core/dogs/strategy_registry.h"

namespace drover {

std::vector<StrategyEntry>& strategies() {
    static std::vector<StrategyEntry> all{
        straightStrategy(),     sideToSideStrategy(), lineStrategy(),      arcStrategy(),
        collectDriveStrategy(), farthestStrategy(),   lookAheadStrategy(), chaseStrategy(),
        manualStrategy(),       replayStrategy(),     networkStrategy(),   learnedStrategy(),
    };
    return all;
}

} // namespace drover
