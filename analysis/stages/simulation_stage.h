#pragma once

#include "analysis/study/stage.h"

namespace drover {

/// One run of the study's scenario, or one like each clip of its data.
const StageOf<Simulated>& simulationStage();
/// That run's tracks, measured. Its chapter is that of the whole simulation.
const StageOf<AnalysedRecording>& simulationAnalysisStage();
/// The input for the scenario's law, from short runs, for a simulation that someone else will step.
const StageOf<Simulated>& lawInputStage();

/// The works that its model and its strategy come from.
std::vector<std::string> sourcesOf(const Scenario& scenario);

} // namespace drover
