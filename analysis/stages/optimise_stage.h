#pragma once

#include "analysis/optimise/optimisation.h"
#include "analysis/study/stage.h"

namespace drover {

/// Finds the best dogs for the scenario of its request. While it searches, it shows the best so far.
const StageOf<Optimisation>& optimiseStage();

/// Where a round keeps its runs, below the stage's folder.
inline std::filesystem::path folderOfRound(const std::string& name) {
    return std::filesystem::path("rounds") / name;
}

} // namespace drover
