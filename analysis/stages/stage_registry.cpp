#include "analysis/stages/stage_registry.h"

#include "analysis/stages/analysis_stage.h"
#include "analysis/stages/compare_stage.h"
#include "analysis/stages/fit_stage.h"
#include "analysis/stages/optimise_stage.h"
#include "analysis/stages/simulation_stage.h"
#include "analysis/stages/sweep_stage.h"

namespace drover {

std::vector<Stage> stagesOf(const Study& study) {
    std::vector<Stage> stages{checksStage(), simulationAnalysisStage()};
    if (study.likeData || !study.other.empty()) stages.push_back(compareStage());
    for (const Request& request : study.requestsFor(Request::fit)) stages.push_back(fitStage(request.name));
    if (!study.requestsFor(Request::optimise, "").empty()) stages.push_back(optimiseStage());
    for (const Request& request : study.requestsFor(Request::sweeping)) stages.push_back(sweepStage(request.name));
    return stages;
}

ResultCache cacheOf(const Study& study, const std::filesystem::path& file) {
    return {cacheFolderOf(file), Evaluator(study).slotsBehind(stagesOf(study))};
}

} // namespace drover
