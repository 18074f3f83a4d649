#pragma once

#include <opencv2/imgproc.hpp>

namespace drover {

inline cv::Mat greyOf(const cv::Mat& image) {
    cv::Mat grey;
    cv::cvtColor(image, grey, cv::COLOR_BGR2GRAY);
    return grey;
}

} // namespace drover
