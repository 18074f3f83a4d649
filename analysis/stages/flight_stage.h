#pragma once

#include "analysis/study/stage.h"

namespace drover {

/// The flight with that label as tracks, or only as detections, with the files that `track` writes of it.
StageOf<Recording> flightStage(const std::string& label, bool detectOnly);
/// All of them in one table, and a row about each.
StageOf<Recording> pooledFlightsStage();

} // namespace drover
