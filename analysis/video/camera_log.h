#pragma once

#include "analysis/video/frames.h"
#include "analysis/video/ground_motion.h"
#include "analysis/video/tracking.h"

namespace drover {

inline cv::Matx33d matrixOf(const FootageLink::Homography& way) {
    return cv::Matx33d(way.data());
}

/// Follows the camera through some footage.
class CameraLog {
public:
    CameraLog(const Frames& frames, bool moves);

    /// Through frames that were skipped, the camera is taken to have moved evenly.
    void add(const VideoFrame& frame, const cv::Mat& animals);
    /// For the skipped frames after the last that was added.
    void holdUpTo(std::int64_t frame);
    /// After the last frame: if the clip began with the camera tilted, takes the ground as most frames see it.
    void level();
    const CameraPath& path() const { return path_; }

private:
    const Frames& frames_;
    GroundMotion motion_;
    CameraPath path_;
};

} // namespace drover
