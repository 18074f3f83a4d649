#include "analysis/video/flow.h"

#include "core/base/range.h"
#include "core/sim/estimator.h"

#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

#include <algorithm>
#include <utility>

namespace drover {

namespace {

/// Up to `steps` pixels uphill from `at`. An animal's flank moves as it turns and blends with its neighbour's; its back
/// does neither.
cv::Point uphillOf(cv::Point at, int steps, const cv::Mat1b& height) {
    for (int step = 0; step < steps; ++step) {
        const cv::Rect near = cv::Rect(at.x - 1, at.y - 1, 3, 3) & cv::Rect({}, height.size());
        cv::Point best;
        cv::minMaxLoc(height(near), nullptr, nullptr, nullptr, &best);
        if (height(best + near.tl()) <= height(at)) break;
        at = best + near.tl();
    }
    return at;
}

/// The local density of tracks, (k − 1) / (π r²), from the area covered: the k-th neighbour lies where the animal
/// itself, k − 1 others and half of one more are enclosed. `sums` is the integral image of the mask.
double densityAround(cv::Point at, const cv::Mat1i& sums, double animalArea) {
    const int k = Estimator().neighbours;
    const double wanted = (k + 0.5) * animalArea;
    double before = 0;
    for (int reach = 1; reach < std::max(sums.rows, sums.cols); ++reach) {
        const cv::Rect box = cv::Rect(at.x - reach, at.y - reach, 2 * reach + 1, 2 * reach + 1) &
                             cv::Rect(0, 0, sums.cols - 1, sums.rows - 1);
        const double covered = sums(box.br()) + sums(box.tl()) - sums(box.y, box.br().x) - sums(box.br().y, box.x);
        if (covered >= wanted) return (k - 1) / square(2 * reach + 1 - 2 * (covered - wanted) / (covered - before));
        before = covered;
    }
    return missing;
}

} // namespace

HerdFlow::HerdFlow(BodySize size)
    : size_(size), matcher_(cv::DISOpticalFlow::create(cv::DISOpticalFlow::PRESET_MEDIUM)) {
    // Patches about as large as one animal, and little smoothing, or neighbours' headings would be averaged away.
    matcher_->setFinestScale(std::clamp(static_cast<int>(std::log2(size.width / 3)), 0, 3));
    matcher_->setPatchSize(8);
    matcher_->setPatchStride(4);
    matcher_->setVariationalRefinementIterations(0);
    matcher_->setUseMeanNormalization(false); // the ground is blanked, so brightness itself is the best cue
}

std::vector<FlowSample> HerdFlow::next(const cv::Mat& likeness, const cv::Mat& mask) {
    // With the ground blanked, its motion cannot leak into the animals'.
    cv::Mat animals = cv::Mat::zeros(mask.size(), CV_8U);
    cv::Mat margin;
    cv::dilate(mask, margin, {});
    likeness.copyTo(animals, margin);
    cv::GaussianBlur(animals, animals, {}, 0.25 * size_.width); // a rounder animal looks the same as it turns
    const cv::Rect own = cv::boundingRect(mask);
    const cv::Rect both = own | std::exchange(lastBox_, own);
    const cv::Mat before = std::exchange(last_, animals);
    const cv::Rect box = (both + cv::Size(256, 256) - cv::Point(128, 128)) & cv::Rect({}, mask.size());
    std::vector<FlowSample> samples;
    if (before.empty() || own.empty() || std::min(box.width, box.height) < 64) return samples;

    cv::Mat2f flow;
    matcher_->calc(animals(box).clone(), before(box).clone(), flow);
    const cv::Mat1b height = animals(box);
    std::vector<cv::Point2f> now;
    std::vector<cv::Point2f> earlier;
    cv::Mat1i sums;
    cv::integral(mask(box) / 255, sums, CV_32S);
    // A lattice with one point for each animal's area, moved from frame to frame so that it leaves no pattern in a map.
    const double spacing = std::sqrt(size_.area);
    const Vec2 shift = wrapped(++frames_ * Vec2{0.7548777, 0.5698403}, {1, 1});
    for (int row = 0; (row + shift.y) * spacing < box.height; ++row) {
        for (int column = 0; (column + shift.x) * spacing < box.width; ++column) {
            cv::Point at(static_cast<int>((column + shift.x) * spacing), static_cast<int>((row + shift.y) * spacing));
            if (mask.at<uchar>(at + box.tl()) == 0) continue;
            at = uphillOf(at, cvCeil(size_.width), height);
            now.emplace_back(at + box.tl());
            earlier.push_back(now.back() + cv::Point2f(flow(at)));
            samples.push_back({.now = {now.back().x, now.back().y}, .density = densityAround(at, sums, size_.area)});
        }
    }
    if (samples.empty()) return samples;
    // The dense flow finds the right animal; a match of its whole body then places it to a fraction of a pixel.
    const int window = 2 * cvCeil(0.75 * size_.width) + 1;
    std::vector<uchar> matched;
    cv::calcOpticalFlowPyrLK(animals, before, now, earlier, matched, cv::noArray(), {window, window}, 0,
                             {cv::TermCriteria::COUNT | cv::TermCriteria::EPS, 20, 0.01}, cv::OPTFLOW_USE_INITIAL_FLOW);
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i].before = {earlier[i].x, earlier[i].y};
    return samples;
}

} // namespace drover
