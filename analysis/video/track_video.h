#pragma once

#include "analysis/recording/recording.h"
#include "analysis/video/tracking.h"
#include "analysis/video/video_settings.h"
#include "core/base/progress.h"

#include <functional>

namespace drover {

// The footage is a flight's videos, or a folder of images. `givenFps` says which frames video.from and video.to mean.
// Errors name the file. If the user cancels, what was tracked so far is kept, with a warning.

using TrackingWatcher = std::function<void(Tracking soFar)>;

/// Finds the animals and links them from frame to frame, or samples their flow.
Tracking trackVideo(const Files& footage, const VideoSettings& settings, std::optional<double> givenFps,
                    Progress& progress, const TrackingWatcher& watcher = {});

/// Only the detections, in its footage; it has no tracks, and the frames need not follow each other.
Recording detectInVideo(const Files& footage, const VideoSettings& settings, std::optional<double> givenFps,
                        Progress& progress);

} // namespace drover
