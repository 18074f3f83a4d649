#pragma once

#include "analysis/study/stage.h"

namespace drover {

/// The study's footage as tracks, which are not cleaned; or only as detections.
StageOf<Recording> trackingStage(bool detectOnly);

/// The stage, with its result kept beside a study if it comes from footage. A table is read as quickly as a cache.
StageOf<Recording> cachedWithFootage(StageOf<Recording> stage);

} // namespace drover
