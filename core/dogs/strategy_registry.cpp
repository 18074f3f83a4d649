#include "core/dogs/strategy_registry.h"

#include "core/dogs/arc.h"
#include "core/dogs/chase.h"
#include "core/dogs/collect_drive.h"
#include "core/dogs/farthest.h"
#include "core/dogs/learned_dog.h"
#include "core/dogs/line.h"
#include "core/dogs/look_ahead.h"
#include "core/dogs/manual.h"
#include "core/dogs/network_dog.h"
#include "core/dogs/replay.h"
#include "core/dogs/side_to_side.h"
#include "core/dogs/straight.h"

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
