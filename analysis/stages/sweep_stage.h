#pragma once

#include "analysis/study/stage.h"
#include "analysis/sweep/sweep_runner.h"

namespace drover {

/// The runs of the study's sweep of that name, or those of one shard. It goes on from its journal, and shows its runs
/// so far.
StageOf<SweepResults> sweepStage(const std::string& name, Shard shard = {});

} // namespace drover
