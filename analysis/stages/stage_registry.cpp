#include "analysis/stages/stage_registry.h"

#include "analysis/stages/analysis_stage.h"
#include "analysis/stages/compare_stage.h"
#include "analysis/stages/fit_stage.h"
#include "analysis/stages/optimise_stage.h"
#include "analysis/stages/simulation_stage.h"
#include "analysis/stages/sweep_stage.h"

namespace drover {

std::vector<Stage> stagesOf(const Study& study) {
    // Each kind of request, with its stage for a request of some name.
    static const std::vector<std::pair<std::string_view, Stage (*)(const std::string&)>> kinds{
        {Request::fit, [](const std::string& name) -> Stage { return fitStage(name); }},
        {Request::optimise, [](const std::string&) -> Stage { return optimiseStage(); }},
        {Request::sweeping, [](const std::string& name) -> Stage { return sweepStage(name); }}};

    std::vector<Stage> stages{checksStage(), simulationAnalysisStage()};
    if (study.likeData || !study.other.empty()) stages.push_back(compareStage());
    for (const auto& [kind, stageFor] : kinds)
        for (const Request& request : study.requestsFor(kind)) stages.push_back(stageFor(request.name));
    return stages;
}

ResultCache cacheOf(const Study& study, const std::filesystem::path& file) {
    return {cacheFolderOf(file), Evaluator(study).slotsBehind(stagesOf(study))};
}

} // namespace drover
