#pragma once

#include "analysis/optimise/optimisation.h"
#include "analysis/study/stage.h"

namespace drover {

/// Finds the best dogs for the scenario of its unnamed request, over the herds of its named ones and of the study's
/// fits. While it searches, it shows the best so far.
const StageOf<Optimisation>& optimiseStage();

/// Its search, with another way to make the runs. Only the herds of its requests take part.
Optimisation optimiseRequested(const Study& study, const RoundRunner& runRound, Progress& progress);

/// Where a round keeps its runs, below the stage's folder.
inline std::filesystem::path folderOfRound(const std::string& name) {
    return std::filesystem::path("rounds") / name;
}

} // namespace drover
