#pragma once

#include "core/base/vec2.h"

#include <opencv2/core.hpp>

#include <vector>

namespace drover {

/// In pixels. Zero where it is not known yet.
struct BodySize {
    double width = 0;
    double area = 0;
    double pairShare = 1.85; ///< a patch of this many areas is two animals or more
};

/// An animal in a picture. All is in pixels, with y down.
struct Body {
    Vec2 centre; ///< the top left pixel's centre being (0, 0)
    double area = 0;
    double width = 0;
    double length = 0;
    double axis = 0;       ///< radians from +x towards +y
    double confidence = 1; ///< from 0 to 1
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
