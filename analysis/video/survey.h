#pragma once

#include "analysis/video/detectors/detector.h"
#include "analysis/video/frames.h"
#include "analysis/video/video_settings.h"
#include "core/base/progress.h"

namespace drover {

/// Whether the ground moves in the picture from `first` to `last`. It moves `frames`.
bool cameraMovesIn(Frames& frames, std::int64_t first, std::int64_t last);

/// How the animals of some footage are to be found.
struct Finder {
    std::unique_ptr<Detector> detector;
    bool cameraMoves = false;
    Warnings warnings; ///< if its finds are not like animals

    std::string description() const {
        return detector->description() + (cameraMoves ? ", with a moving camera" : ", with a fixed camera");
    }
};

/// Works out from some frames whatever the settings leave open. It moves `frames`. Throws Error if they show no
/// animals.
Finder finderFor(Frames& frames, const VideoSettings& settings, Progress& progress);

/// The frames from video.from to video.to.
std::pair<std::int64_t, std::int64_t> frameRangeOf(const Frames& frames, const VideoSettings& settings);

} // namespace drover
