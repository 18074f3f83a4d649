#pragma once

#include "analysis/groups/breakdown.h"
#include "analysis/study/stage.h"

namespace drover {

/// The result of `analysis` by trial, condition, stretch and animal. Typed conditions and stretches hold for the
/// study's data only.
StageOf<Breakdown> breakdownStage(const StageOf<AnalysedRecording>& analysis);

/// Adds its facts, tables and figures to the chapter of its analysis.
void addBreakdown(Chapter& chapter, const std::shared_ptr<const Breakdown>& breakdown, const FigureSettings& settings);

} // namespace drover
