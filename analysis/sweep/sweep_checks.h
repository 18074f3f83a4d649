#pragma once

#include "analysis/sweep/sweep.h"
#include "core/base/error.h"

namespace drover {

/// The varied keys that some of the sweep's models or strategies lack.
Warnings keysNotShared(const SweepPlan& plan);

/// Those, and the combinations that cannot be run, found without a run. Throws Error for a key that no combination
/// has, and if none can be run.
Warnings checkSweep(const SweepPlan& plan, Progress& progress);

} // namespace drover
