#pragma once

#include "analysis/study/stage.h"

namespace drover {

/// The study's footage as tracks, which are not cleaned; or only as detections.
StageOf<Recording> trackingStage(bool detectOnly);

} // namespace drover
