#pragma once

#include "analysis/import/tables/import_settings.h"
#include "analysis/recording/recording.h"
#include "analysis/video/frames.h"
#include "analysis/video/ground_motion.h"
#include "analysis/video/video_settings.h"

#include <optional>
#include <vector>

namespace drover {

/// Where the camera was in each frame, and from that, where a pixel lies on the ground.
class CameraLog {
public:
    CameraLog(bool moves, const VideoSettings& settings)
        : moves_(moves), motion_(settings.linking == Linking::bodies) {}

    void add(const VideoFrame& frame, const cv::Mat& animals);
    /// After the last frame: if the clip began with the camera tilted, takes the ground as most frames see it.
    void level(cv::Size picture);
    /// The way from a frame's pixels to the first frame's, once those are levelled.
    const cv::Matx33d& toFirst(std::size_t index) const { return toFirst_[index]; }
    /// The share of the frames in which the ground could not be followed.
    double lostShare() const { return static_cast<double>(lost_.size()) / static_cast<double>(size()); }
    /// For frames that do not follow each other: each keeps its own pixels.
    void forgetMotion();
    std::size_t size() const { return times_.size(); }
    std::int64_t first() const { return first_; }
    double timeOf(std::size_t index) const { return times_[index]; }

    /// Applies the scale or the ground points, and gives `recording` its footage, its units and the warnings.
    /// Throws UsageError if those settings are malformed.
    void settle(Recording& recording, const std::filesystem::path& file, const Frames& frames,
                const VideoSettings& settings, std::optional<double> scale) const;

private:
    Vec2 inFirstFrame(double frame, Vec2 pixel, const char* key) const;
    std::optional<cv::Matx33d> calibration(const VideoSettings& settings, std::optional<double> scale) const;

    bool moves_;
    bool levelled_ = false;
    GroundMotion motion_;
    std::int64_t first_ = 0;
    std::vector<cv::Matx33d> toFirst_;
    std::vector<double> times_;
    std::vector<std::int64_t> lost_;
};

} // namespace drover
