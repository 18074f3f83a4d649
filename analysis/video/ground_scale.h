#pragma once

#include "analysis/import/tables/import_settings.h"
#include "analysis/recording/recording.h"
#include "analysis/video/tracking.h"
#include "analysis/video/video_settings.h"

namespace drover {

/// Some footage, and the settings that act on it after it has been tracked.
struct FootageSetting {
    Files files;
    VideoSettings video;
    ImportSettings import;

    /// The frame rate that replaces the footage's own times, if one does.
    std::optional<double> givenFps(const CameraPath& camera) const {
        return camera.fps && import.fpsOnlyFillsIn ? std::nullopt : import.fps;
    }
};

/// The way from each frame's pixels to the ground: by the ground points, the ruler, the scale or the telemetry, of
/// which the first that is given counts. Gives `recording` its unit of length, its source of time and the warnings.
/// With import.animal_length, the unit is left for the caller to finish. Throws UsageError for malformed marks.
FootageLink linkToGround(const CameraPath& camera, const FootageSetting& footage, Recording& recording);

} // namespace drover
