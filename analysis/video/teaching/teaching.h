#pragma once

#include "analysis/video/teaching/lesson.h"
#include "core/base/progress.h"

namespace drover {

/// Trains the built-in network further. It first leaves out some marks, is scored on them, and then learns from all.
/// The same pictures give the same result. Throws Error if no animal is marked.
Teaching teach(std::vector<MarkedPicture> pictures, Progress& progress);

} // namespace drover
