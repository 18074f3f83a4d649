#include "analysis/video/ground_motion.h"

#include "analysis/video/detectors/grey.h"

#include <opencv2/calib3d.hpp>
#include <opencv2/features2d.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace drover {

namespace {

constexpr int widestPicture = 700;
constexpr int cellsAcross = 14;
constexpr int fewestPoints = 12;
constexpr int window = 15;
constexpr int levels = 3;
constexpr double inlierPixels = 1;

/// The strongest corner of each cell, so that they hold the whole picture.
std::vector<cv::Point2f> cornersOf(const cv::Mat& grey, const cv::Mat& hidden) {
    cv::Mat1f strength;
    cv::cornerMinEigenVal(grey, strength, 5);
    strength.setTo(0, hidden);
    const int side = std::max(grey.cols, grey.rows) / cellsAcross + 1;
    const cv::Rect inner(window, window, grey.cols - 2 * window, grey.rows - 2 * window);
    std::vector<cv::Point2f> corners;
    for (int y = 0; y < grey.rows; y += side) {
        for (int x = 0; x < grey.cols; x += side) {
            const cv::Rect cell = cv::Rect(x, y, side, side) & inner;
            double best = 0;
            cv::Point at;
            if (!cell.empty()) cv::minMaxLoc(strength(cell), nullptr, &best, nullptr, &at);
            if (best > 2e-5) corners.emplace_back(at + cell.tl());
        }
    }
    return corners;
}

/// From the pixels of one picture to those of another, by matching ORB features (Rublee et al. 2011).
std::optional<cv::Matx33d> leapBetween(const std::array<cv::Mat, 2>& greys, const std::array<cv::Mat, 2>& hidden) {
    std::array<std::vector<cv::KeyPoint>, 2> points;
    std::array<cv::Mat, 2> features;
    for (std::size_t i = 0; i < 2; ++i) {
        cv::ORB::create(1000, 1.2F, 5, 19, 0, 2, cv::ORB::HARRIS_SCORE, 31, 5)
            ->detectAndCompute(greys[i], hidden[i] == 0, points[i], features[i]);
        if (features[i].empty()) return std::nullopt;
    }
    std::vector<cv::DMatch> matches;
    cv::BFMatcher(cv::NORM_HAMMING, true).match(features[0], features[1], matches);
    std::vector<cv::Point2f> from;
    std::vector<cv::Point2f> to;
    for (const cv::DMatch& match : matches) {
        from.push_back(points[0][match.queryIdx].pt);
        to.push_back(points[1][match.trainIdx].pt);
    }
    std::vector<uchar> good;
    const cv::Mat fitted = std::cmp_less(from.size(), fewestPoints)
                               ? cv::Mat()
                               : cv::estimateAffinePartial2D(from, to, good, cv::RANSAC, 3);
    if (fitted.empty() || cv::countNonZero(good) < 2 * fewestPoints) return std::nullopt;
    const cv::Matx23d m = fitted;
    return cv::Matx33d(m(0, 0), m(0, 1), m(0, 2), m(1, 0), m(1, 1), m(1, 2), 0, 0, 1);
}

/// The same, for a lens that has zoomed at a step, which changes features beyond recognition. Each zoom is tried on
/// small copies, and the best is refined by enhanced correlation (Evangelidis and Psarakis 2008).
std::optional<cv::Matx33d> zoomBetween(const std::array<cv::Mat, 2>& greys) {
    constexpr double zoomStep = 1.05;
    constexpr int mostSteps = 30;
    constexpr double leastZoom =
        1.2; // under this the ground's features would have matched, so only the animals are alike
    const double shrink = std::min(1.0, 128.0 / std::max(greys[0].cols, greys[0].rows));
    const cv::Size small(cvRound(shrink * greys[0].cols), cvRound(shrink * greys[0].rows));
    if (std::min(small.width, small.height) < 16) return std::nullopt;
    const cv::Point2d middle = cv::Point2d(greys[0].cols - 1, greys[0].rows - 1) / 2;
    // From the small copy to the picture's middle, of which it shows that share.
    const auto placeOf = [&](double share) {
        const double step = share / shrink;
        return cv::Matx33d(step, 0, middle.x - step * (small.width - 1) / 2, 0, step,
                           middle.y - step * (small.height - 1) / 2, 0, 0, 1);
    };
    std::array<cv::Mat, 2> smooth;
    for (std::size_t i = 0; i < 2; ++i) cv::GaussianBlur(greys[i], smooth[i], {}, 0.3 / shrink);
    const auto detailOf = [&](std::size_t picture, double share) {
        cv::Mat fine;
        cv::Mat coarse;
        cv::warpAffine(smooth[picture], fine, placeOf(share).get_minor<2, 3>(0, 0), small,
                       cv::INTER_LINEAR | cv::WARP_INVERSE_MAP);
        fine.convertTo(fine, CV_32F);
        cv::blur(fine, coarse, {15, 15});
        return cv::Mat(fine - coarse);
    };
    cv::Mat taper;
    cv::createHanningWindow(taper, small, CV_32F);
    double best = 0;
    std::array<double, 2> shares{1, 1};
    cv::Matx23f warp;
    for (int steps = -mostSteps; steps <= mostSteps; ++steps) {
        const std::array tried{std::min(1.0, std::pow(zoomStep, -steps)), std::min(1.0, std::pow(zoomStep, steps))};
        double response = 0;
        const cv::Point2f shift = cv::phaseCorrelate(detailOf(0, tried[0]), detailOf(1, tried[1]), taper, &response);
        if (!(response > best)) continue;
        best = response;
        shares = tried;
        warp = {1, 0, shift.x, 0, 1, shift.y};
    }
    try {
        if (std::min(shares[0], shares[1]) > 1 / leastZoom ||
            cv::findTransformECC(detailOf(0, shares[0]), detailOf(1, shares[1]), warp) < 0.85)
            return std::nullopt;
    } catch (const cv::Exception&) {
        return std::nullopt; // they are not alike at all
    }
    return placeOf(shares[1]) *
           cv::Matx33d(warp(0, 0), warp(0, 1), warp(0, 2), warp(1, 0), warp(1, 1), warp(1, 2), 0, 0, 1) *
           placeOf(shares[0]).inv();
}

} // namespace

bool GroundMotion::matchKey(const std::vector<cv::Mat>& pyramid, const cv::Mat& hidden) {
    if (std::cmp_less(keyPoints_.size(), fewestPoints)) return false;
    std::vector<cv::Point2f> found;
    cv::perspectiveTransform(keyPoints_, found, lastStep_ * keyToNow_);
    std::vector<uchar> good;
    cv::calcOpticalFlowPyrLK(keyPyramid_, pyramid, keyPoints_, found, good, cv::noArray(), {window, window}, levels,
                             {cv::TermCriteria::COUNT | cv::TermCriteria::EPS, 12, 0.01}, cv::OPTFLOW_USE_INITIAL_FLOW);
    std::vector<cv::Point2f> from;
    std::vector<cv::Point2f> to;
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (good[i] == 0 || !cv::Rect({}, hidden.size()).contains(found[i]) || hidden.at<uchar>(found[i]) != 0)
            continue;
        from.push_back(keyPoints_[i]);
        to.push_back(found[i]);
    }
    if (std::cmp_less(from.size(), fewestPoints)) return false;
    const cv::Mat fitted = cv::findHomography(from, to, cv::RANSAC, inlierPixels, good, 300);
    const int inliers = fitted.empty() ? 0 : cv::countNonZero(good);
    if (inliers < fewestPoints || 3 * inliers < static_cast<int>(from.size())) return false;

    const cv::Matx33d keyToNow = fitted;
    double squares = 0;
    double farthest = 0;
    for (std::size_t i = 0; i < from.size(); ++i) {
        squares += good[i] != 0 ? lengthSquared(mapped(keyToNow, {from[i].x, from[i].y}) - Vec2{to[i].x, to[i].y}) : 0;
        farthest = std::max(farthest, good[i] != 0 ? cv::norm(to[i] - from[i]) : 0);
    }
    keyError_ = 4 * std::sqrt(squares) / inliers; // a corner of the picture is about four times as unsure as its middle
    // The matching does not turn or scale its windows, so a key wears out as the camera does either.
    const double warp = std::hypot(keyToNow(0, 0) - 1, keyToNow(1, 0));
    keyIsWorn_ = 3 * inliers < 2 * static_cast<int>(keyPoints_.size()) || warp > 0.04 || farthest > hidden.cols / 6.0;
    lastStep_ = keyToNow * keyToNow_.inv();
    keyToNow_ = keyToNow;
    return true;
}

void GroundMotion::makeKey(const cv::Mat& grey, std::vector<cv::Mat> pyramid, const cv::Mat& hidden) {
    keyToFirst_ = keyToFirst_ * keyToNow_.inv();
    keyToFirst_ *= 1 / keyToFirst_(2, 2);
    keyToNow_ = cv::Matx33d::eye();
    keyPyramid_ = std::move(pyramid);
    keyPoints_ = cornersOf(grey, hidden);
    driftSquared_ += square(shrink_ * std::exchange(keyError_, 0));
}

cv::Matx33d GroundMotion::follow(const cv::Mat& image, const cv::Mat& animals) {
    const int shrink = (std::max(image.cols, image.rows) + widestPicture - 1) / widestPicture;
    shrink_ = shrink;
    const cv::Rect whole(0, 0, image.cols / shrink * shrink, image.rows / shrink * shrink);
    cv::Mat grey = greyOf(image(whole));
    cv::resize(grey, grey, whole.size() / shrink, 0, 0, cv::INTER_AREA);
    cv::Mat hidden = cv::Mat::zeros(grey.size(), CV_8U);
    if (!animals.empty()) {
        cv::resize(animals(whole), hidden, grey.size(), 0, 0, cv::INTER_NEAREST);
        cv::dilate(hidden, hidden, cv::Mat::ones(window + 6, window + 6, CV_8U)); // and their shadows
    }
    std::vector<cv::Mat> pyramid;
    cv::buildOpticalFlowPyramid(grey, pyramid, {window, window}, levels);

    lostNow_ = !keyPyramid_.empty() && !matchKey(pyramid, hidden);
    std::optional<cv::Matx33d> leap = lostNow_ ? leapBetween({lastGrey_, grey}, {lastHidden_, hidden}) : std::nullopt;
    if (lostNow_ && !leap) leap = zoomBetween({lastGrey_, grey});
    if (leap) {
        lastStep_ = *leap;
        if (!matchKey(pyramid, hidden)) keyToNow_ = *leap * keyToNow_;
        lastStep_ = cv::Matx33d::eye();
        lostNow_ = false;
        keyIsWorn_ = true;
    }
    if (lostNow_) keyToNow_ = lastStep_ * keyToNow_;
    lastGrey_ = grey;
    lastHidden_ = hidden;
    if (keyIsWorn_ || lostNow_) makeKey(grey, std::move(pyramid), hidden);
    const double half = (shrink_ - 1) / 2;
    const cv::Matx33d enlarge(shrink_, 0, half, 0, shrink_, half, 0, 0, 1);
    return enlarge * keyToFirst_ * keyToNow_.inv() * enlarge.inv();
}

} // namespace drover
