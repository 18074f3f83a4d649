#include "core/dogs/strategy_registry.h"

#include "core/dogs/collect_drive.h"
#include "core/dogs/replay.h"

namespace drover {

const std::vector<StrategyEntry>& strategies() {
    static const std::vector<StrategyEntry> all{
        collectDriveStrategy(),
        replayStrategy(),
    };
    return all;
}

} // namespace drover
