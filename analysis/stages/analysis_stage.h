#pragma once

#include "analysis/law/checks.h"
#include "analysis/study/stage.h"

namespace drover {

/// The maps, the laws and the measures of the study's data.
const StageOf<AnalysedRecording>& analysisStage();
/// The same of other tracks, of which a choice of trials, times or region does not hold.
StageOf<AnalysedRecording> analysisStageOf(const StageOf<Recording>& source);

/// What a reviewer would ask of the law that `analysis` finds; null if there is no law, or they are not wanted. Its
/// chapter is that of the whole analysis, and is there even before the checks are.
StageOf<LawChecks> checksStage(const StageOf<AnalysedRecording>& analysis = analysisStage());

} // namespace drover
