#pragma once

#include "analysis/study/stage.h"
#include "analysis/video/tracking.h"

namespace drover {

/// Which of a study's lists of recordings.
enum class DataSet : std::uint8_t { first, second };

/// The pass through the footage of the recording with that label. Its result is kept for every later version.
StageOf<Tracking> trackingStage(const std::string& label, DataSet set = DataSet::first);
/// That recording alone: read, scaled, mended and cleaned.
StageOf<Recording> recordingStage(const std::string& label, DataSet set = DataSet::first);

/// All of the study's recordings, pooled.
const StageOf<Recording>& readStage();
/// The same of the second set.
const StageOf<Recording>& readOtherStage();

/// Of all recordings that have footage.
std::vector<Stage> trackingStagesOf(const Study& study);

} // namespace drover
