#pragma once

#include "analysis/study/stage.h"

namespace drover {

/// The study's data, read and cleaned. Tracked footage is cached.
const StageOf<Recording>& readStage();
/// The second set of tracks. A simulation's table is read as it is. Any other takes the study's settings where it
/// states nothing itself.
const StageOf<Recording>& readOtherStage();

} // namespace drover
