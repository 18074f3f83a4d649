#include "analysis/stages/stage_registry.h"

#include "analysis/stages/analysis_stage.h"
#include "analysis/stages/calibration_stage.h"
#include "analysis/stages/compare_stage.h"
#include "analysis/stages/learn_stage.h"
#include "analysis/stages/optimise_stage.h"
#include "analysis/stages/simulation_stage.h"
#include "analysis/stages/sweep_stage.h"

namespace drover {

std::vector<Stage> stagesOf(const Study& study) {
    std::vector<Stage> stages{checksStage(), simulationAnalysisStage()};
    if (study.likeData || !study.other.empty()) stages.push_back(compareStage());
    if (study.learns) stages.push_back(learnStage());
    if (study.calibrationStart) stages.push_back(calibrationStage());
    if (study.optimisationStart) stages.push_back(optimiseStage());
    for (const Sweep& sweep : study.sweeps) stages.push_back(sweepStage(sweep.name));
    return stages;
}

ResultCache cacheOf(const Study& study, const std::filesystem::path& file) {
    return {file, Evaluator(study).keysBehind(stagesOf(study))};
}

} // namespace drover
