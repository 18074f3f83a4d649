#pragma once

#include <opencv2/core.hpp>

#include <optional>
#include <span>

namespace drover {

/// A clip may begin with the camera tilted, and the ground of its first frame is then foreshortened. This is the way
/// from that frame's pixels to the ground as most frames see it, with the first frame's scale and bearing at its
/// middle. None if the first frame sees the ground as most others do. `toFirst` has the way from each frame to the
/// first.
std::optional<cv::Matx33d> levelGround(std::span<const cv::Matx33d> toFirst, cv::Size picture);

} // namespace drover
