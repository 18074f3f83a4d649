#pragma once

#include "core/base/vec2.h"

#include <opencv2/core.hpp>

#include <vector>

namespace drover {

inline Vec2 mapped(const cv::Matx33d& homography, Vec2 point) {
    const cv::Vec3d image = homography * cv::Vec3d(point.x, point.y, 1);
    return {image[0] / image[2], image[1] / image[2]};
}

/// Follows the ground from frame to frame. Points are measured against the key frame that they were picked in, so
/// errors add up once for each key frame and not once a frame. Ground that has jumped too far is sought by its
/// features.
class GroundMotion {
public:
    /// From this frame's pixels to the first frame's. `animals`, which may be empty, is not 0 where the ground is
    /// hidden. If the ground is lost, the camera is taken to have kept its last motion.
    cv::Matx33d follow(const cv::Mat& image, const cv::Mat& animals);

    bool lostNow() const { return lostNow_; }
    /// The standard error of the position of the picture's corners that has built up, in pixels.
    double drift() const { return std::sqrt(driftSquared_); }

private:
    bool matchKey(const std::vector<cv::Mat>& pyramid, const cv::Mat& hidden);
    void makeKey(const cv::Mat& grey, std::vector<cv::Mat> pyramid, const cv::Mat& hidden);

    // All in the pixels of the shrunken picture.
    cv::Mat lastGrey_;
    cv::Mat lastHidden_;
    std::vector<cv::Mat> keyPyramid_;
    std::vector<cv::Point2f> keyPoints_;
    cv::Matx33d keyToFirst_ = cv::Matx33d::eye();
    cv::Matx33d keyToNow_ = cv::Matx33d::eye();
    cv::Matx33d lastStep_ = cv::Matx33d::eye();
    double keyError_ = 0;
    double shrink_ = 1;
    double driftSquared_ = 0;
    bool keyIsWorn_ = true;
    bool lostNow_ = false;
};

} // namespace drover
