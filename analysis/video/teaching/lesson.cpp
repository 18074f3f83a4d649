#include "analysis/video/teaching/lesson.h"

#include "analysis/video/detectors/grey.h"

#include <algorithm>

namespace drover {

std::size_t marksIn(std::span<const MarkedPicture> pictures) {
    std::size_t count = 0;
    for (const MarkedPicture& picture : pictures) count += picture.marks.size();
    return count;
}

double axisOfEdges(const cv::Mat& image, Vec2 centre, double length) {
    constexpr int side = 33; // for two lengths
    cv::Mat patch;
    const int reach = std::clamp(cvRound(2 * length), 5, 2000);
    cv::getRectSubPix(image, {reach, reach}, cv::Point2d(centre.x, centre.y), patch, CV_32F);
    cv::resize(greyOf(patch), patch, {side, side}, 0, 0, cv::INTER_AREA);
    cv::GaussianBlur(patch, patch, {}, 1.2);
    const cv::Mat1f grey = patch;
    Vec2 doubled;
    for (int y = 1; y + 1 < side; ++y) {
        for (int x = 1; x + 1 < side; ++x) {
            const Vec2 along{grey(y + 1, x) - grey(y - 1, x), grey(y, x - 1) - grey(y, x + 1)};
            const double nearness = std::exp(-lengthSquared({x - side / 2.0 + 0.5, y - side / 2.0 + 0.5}) / (2 * 25));
            doubled += nearness * Vec2{square(along.x) - square(along.y), 2 * along.x * along.y};
        }
    }
    return std::atan2(doubled.y, doubled.x) / 2;
}

} // namespace drover
