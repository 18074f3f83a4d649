#pragma once

#include "analysis/learn/learning.h"
#include "analysis/study/stage.h"

namespace drover {

/// The rules of the study's data.
const StageOf<Learning>& learnStage();

} // namespace drover
