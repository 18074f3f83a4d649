#pragma once

#include "analysis/video/detectors/detector_settings.h"

#include <opencv2/core.hpp>

#include <span>

namespace drover {

/// The value of a typical animal's pixel in a likeness image, where the ground is 0.
inline constexpr double animalLevel = 200;

/// How animals look against the ground.
struct Appearance {

    Shade shade = Shade::light;
    cv::Mat background;  ///< grey; empty if they are told by colour
    double gain = 1;     ///< of the difference from it
    cv::Matx14f weights; ///< of blue, green, red and 1
    double contrast = 0; ///< how many of the ground's standard deviations the animals lie from it

    /// 8 bits: how much each pixel looks like an animal's.
    void likenessOf(const cv::Mat& image, cv::Mat& likeness) const;
};

// Both take frames spread over the footage, and look only where `region` is not 0.

/// `examples` are colours of animals; there may be none.
Appearance appearanceByColour(std::span<const cv::Mat> images, const cv::Mat& region, Shade shade,
                              std::span<const cv::Vec3d> examples);
Appearance appearanceByBackground(std::span<const cv::Mat> images, const cv::Mat& region, Shade shade);

} // namespace drover
