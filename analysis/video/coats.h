#pragma once

#include "analysis/recording/footage_link.h"
#include "analysis/video/detectors/bodies.h"

#include <span>

namespace drover {

std::vector<Coat> coatsIn(const cv::Mat& image, std::span<const Body> bodies);

} // namespace drover
