#pragma once

#include "analysis/video/frames.h"
#include "core/base/progress.h"

#include <functional>
#include <utility>

namespace drover {

/// Shows `see` one in `every` frames of the range, from the first, while the next is decoded. Warns if the user
/// cancels, and if the file breaks off.
void forEachFrame(Frames& frames, std::pair<std::int64_t, std::int64_t> range, std::int64_t every, Warnings& warnings,
                  Progress& progress, const std::function<void(const VideoFrame&)>& see);

} // namespace drover
