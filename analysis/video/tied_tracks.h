#pragma once

#include "analysis/video/ground_scale.h"
#include "core/base/progress.h"

namespace drover {

// Tracks from elsewhere, tied to the footage that they were made from.

/// The camera.csv that was written beside a tracks.csv, whose positions are already on the ground; empty if there is
/// none.
std::filesystem::path cameraFileBeside(const std::filesystem::path& tracks);
FootageLink readCameraFile(const std::filesystem::path& file, const Files& footage);

/// Follows the camera through the frames of tracks that are in the pixels of `settings.file`.
Tracking followCamera(const Recording& recording, const VideoSettings& settings, Progress& progress);

/// Takes that motion out of those tracks, and gives them the footage's scale and its times.
Recording withoutCameraMotion(Recording recording, const Tracking& tracking, const FootageSetting& footage);

} // namespace drover
