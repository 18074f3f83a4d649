#include "analysis/video/flow.h"

#include "core/base/statistics.h"

#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

#include <algorithm>
#include <utility>

namespace drover {

namespace {

/// The median of the flow on the mask, within `reach` pixels of `at`. One pixel's flow is too noisy for a heading.
Vec2 flowAround(cv::Point at, int reach, const cv::Mat2f& flow, const cv::Mat1b& mask) {
    const cv::Rect near =
        cv::Rect(at.x - reach, at.y - reach, 2 * reach + 1, 2 * reach + 1) & cv::Rect({}, flow.size());
    std::vector<double> across;
    std::vector<double> down;
    for (int y = near.y; y < near.br().y; ++y) {
        for (int x = near.x; x < near.br().x; ++x) {
            if (mask(y, x) == 0) continue;
            across.push_back(flow(y, x)[0]);
            down.push_back(flow(y, x)[1]);
        }
    }
    return {median(across), median(down)};
}

} // namespace

HerdFlow::HerdFlow(BodySize size)
    : size_(size), matcher_(cv::DISOpticalFlow::create(cv::DISOpticalFlow::PRESET_MEDIUM)) {
    // Patches about as large as one animal, and little smoothing, or neighbours' headings would be averaged away.
    matcher_->setFinestScale(std::clamp(static_cast<int>(std::log2(size.width / 6)), 0, 3));
    matcher_->setPatchSize(12);
    matcher_->setPatchStride(6);
    matcher_->setVariationalRefinementIterations(0);
    matcher_->setUseMeanNormalization(false); // the ground is blanked, so brightness itself is the best cue
}

std::vector<FlowSample> HerdFlow::next(const cv::Mat& likeness, const cv::Mat& mask) {
    // With the ground blanked, its motion cannot leak into the animals'.
    cv::Mat animals = cv::Mat::zeros(mask.size(), CV_8U);
    cv::Mat margin;
    cv::dilate(mask, margin, {});
    likeness.copyTo(animals, margin);
    const cv::Rect own = cv::boundingRect(mask);
    const cv::Rect both = own | std::exchange(lastBox_, own);
    const cv::Mat before = std::exchange(last_, animals);
    const cv::Rect box = (both + cv::Size(256, 256) - cv::Point(128, 128)) & cv::Rect({}, mask.size());
    std::vector<FlowSample> samples;
    if (before.empty() || own.empty() || std::min(box.width, box.height) < 64) return samples;

    cv::Mat2f flow;
    matcher_->calc(animals(box).clone(), before(box).clone(), flow);
    cv::Mat1f cover;
    const int window = 2 * static_cast<int>(2 * std::sqrt(size_.area)) + 1;
    cv::boxFilter(mask(box), cover, CV_32F, {window, window}, {-1, -1}, true, cv::BORDER_CONSTANT);

    // A lattice with one point for each animal's area, moved from frame to frame so that it leaves no pattern in a map.
    const double spacing = std::sqrt(size_.area);
    const Vec2 shift = wrapped(++frames_ * Vec2{0.7548777, 0.5698403}, {1, 1});
    for (int row = 0; (row + shift.y) * spacing < box.height; ++row) {
        for (int column = 0; (column + shift.x) * spacing < box.width; ++column) {
            const cv::Point at(static_cast<int>((column + shift.x) * spacing),
                               static_cast<int>((row + shift.y) * spacing));
            if (mask.at<uchar>(at + box.tl()) == 0) continue;
            const Vec2 now{1.0 * (at.x + box.x), 1.0 * (at.y + box.y)};
            samples.push_back(
                {now, now + flowAround(at, cvCeil(size_.width), flow, mask(box)), cover(at) / 255 / size_.area});
        }
    }
    return samples;
}

} // namespace drover
