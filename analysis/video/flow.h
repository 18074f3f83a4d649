#pragma once

#include "analysis/video/detectors/bodies.h"

#include <vector>

namespace cv {
class DISOpticalFlow;
}

namespace drover {

/// Where a bit of the herd is, and where it was a frame ago, each in its own frame's pixels.
struct FlowSample {
    Vec2 now;
    Vec2 before;
    double density = 0; ///< animals for each square pixel
};

/// Dense optical flow on the herd's mask, sampled about once for each animal.
class HerdFlow {
public:
    explicit HerdFlow(BodySize size);

    /// None for the first frame.
    std::vector<FlowSample> next(const cv::Mat& likeness, const cv::Mat& mask);

private:
    BodySize size_;
    cv::Ptr<cv::DISOpticalFlow> matcher_;
    cv::Mat last_;
    cv::Rect lastBox_;
    int frames_ = 0;
};

} // namespace drover
