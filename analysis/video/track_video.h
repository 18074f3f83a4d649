#pragma once

#include "analysis/import/tables/import_settings.h"
#include "analysis/recording/recording.h"
#include "analysis/video/video_settings.h"
#include "core/base/progress.h"

namespace drover {

// Errors name the file. If the user cancels, what was tracked so far is kept, with a warning.

/// Tracks, or samples of flow, from a video or a folder of images.
Recording trackVideo(const std::filesystem::path& file, const VideoSettings& settings, const ImportSettings& import,
                     Progress& progress);

/// Only the detections, in its footage; it has no tracks, and the frames need not follow each other.
Recording detectInVideo(const std::filesystem::path& file, const VideoSettings& settings, const ImportSettings& import,
                        Progress& progress);

} // namespace drover
