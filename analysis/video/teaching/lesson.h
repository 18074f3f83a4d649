#pragma once

#include "analysis/video/detectors/bodies.h"
#include "analysis/video/teaching/taught.h"

#include <span>
#include <vector>

namespace drover {

/// A picture in which every animal is marked. A mark's axis is NaN if it was not given.
struct MarkedPicture {
    cv::Mat image;
    std::vector<Body> marks;
};

std::size_t marksIn(std::span<const MarkedPicture> pictures);

/// The way in which the edges around `centre` run, by their structure tensor. It is the axis of a body of that length.
double axisOfEdges(const cv::Mat& image, Vec2 centre, double length);

} // namespace drover
