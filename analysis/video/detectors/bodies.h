#pragma once

#include "analysis/video/detectors/body.h"

#include <opencv2/core.hpp>

#include <vector>

namespace drover {

/// In pixels. Zero where it is not known yet.
struct BodySize {
    double width = 0;
    double area = 0;
    double pairShare = 1.85; ///< a patch of this many areas is two animals or more
};

/// One frame, and where its animals are.
struct Sighted {
    const cv::Mat& image;
    const cv::Mat& likeness;
    const cv::Mat& mask;
    bool light; ///< the animals are lighter than the ground
};

/// The animals in the mask, with those that touch split along the creases between their backs and the mask's necks.
std::vector<Body> bodiesIn(const Sighted& frame, BodySize size);

} // namespace drover
