#include "analysis/video/coats.h"

#include "core/base/statistics.h"

#include <opencv2/imgproc.hpp>

namespace drover {

std::vector<Coat> coatsIn(const cv::Mat& image, std::span<const Body> bodies) {
    const cv::Size grid(13, 5);
    std::vector<Coat> coats;
    for (const Body& body : bodies) {
        // The middle of its back, which shows no ground.
        const Vec2 along = 0.6 * body.length / grid.width * direction(body.axis);
        const Vec2 across = 0.5 * body.width / grid.height * direction(body.axis + pi / 2);
        const Vec2 corner = body.centre - (grid.width - 1) / 2.0 * along - (grid.height - 1) / 2.0 * across;
        cv::Mat back;
        cv::warpAffine(image, back, cv::Matx23d(along.x, across.x, corner.x, along.y, across.y, corner.y), grid,
                       cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
        cv::Scalar mean;
        cv::Scalar spread;
        cv::meanStdDev(back, mean, spread);
        const auto logOf = [](double level) { return static_cast<float>(std::log(level + 10)); }; // black is noisy
        coats.push_back(
            {logOf(mean[1]), logOf(mean[2]) - logOf(mean[1]), logOf(mean[0]) - logOf(mean[1]), logOf(spread[1])});
    }
    // The median takes out the light of the moment.
    for (std::size_t c = 0; c < Coat().size(); ++c) {
        const double usual = quantile(coats, [&](const Coat& coat) { return coat[c]; }, 0.5);
        for (Coat& coat : coats) coat[c] -= static_cast<float>(usual);
    }
    return coats;
}

} // namespace drover
