#pragma once

#include "analysis/import/tables/import_settings.h"
#include "analysis/recording/recording.h"
#include "analysis/video/video_settings.h"
#include "core/base/progress.h"

namespace drover {

// Tracks from elsewhere, tied to the footage that they were made from.

/// The camera.csv that was written beside a tracks.csv, whose positions are already on the ground; none if there is
/// none.
std::optional<FootageLink> linkBeside(const std::filesystem::path& tracks, const std::filesystem::path& footage);

/// Takes the camera's motion out of tracks in the pixels of `settings.file`, and gives them its scale and its times.
Recording withoutCameraMotion(Recording recording, const VideoSettings& settings, const ImportSettings& import,
                              Progress& progress);

} // namespace drover
