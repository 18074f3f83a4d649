#pragma once

#include "analysis/video/appearance.h"
#include "analysis/video/bodies.h"
#include "analysis/video/frames.h"
#include "core/base/progress.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace drover {

/// Whether the ground moves in the picture from `first` to `last`. It moves `frames`.
bool cameraMovesIn(Frames& frames, std::int64_t first, std::int64_t last);

/// Finds animals in frames. It works out from the footage whatever the settings leave open.
class Detector {
public:
    /// Moves `frames`, of which it looks at some from `first` to `last`. Throws Error if they show no animals.
    Detector(Frames& frames, std::int64_t first, std::int64_t last, const VideoSettings& settings, Progress& progress);

    struct Found {
        cv::Mat likeness;
        cv::Mat mask; ///< not 0 on the animals
        std::vector<Body> bodies;
    };
    /// With `maskOnly`, no bodies. It writes over the pictures in `found`.
    void find(const cv::Mat& image, Found& found, bool maskOnly = false) const;

    bool cameraMoves() const { return cameraMoves_; }
    BodySize size() const { return size_; }
    /// What it worked out, in words.
    std::string description() const;

private:
    void measureSize(std::span<const cv::Mat> images, std::span<const std::pair<cv::Mat, Vec2>> examples,
                     std::optional<double> area);

    Appearance appearance_;
    cv::Mat region_; ///< empty for the whole picture
    double threshold_;
    BodySize size_;
    bool cameraMoves_ = false;
};

} // namespace drover
