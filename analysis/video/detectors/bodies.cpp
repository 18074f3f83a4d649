#include "analysis/video/detectors/bodies.h"

#include "analysis/video/detectors/appearance.h"
#include "analysis/video/detectors/grey.h"
#include "core/base/statistics.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <span>
#include <utility>

namespace drover {

namespace {

constexpr double smallestShare = 0.38;     // of an animal's area; anything less is a speck
constexpr double vividShare = 0.85;        // of the way from the ground to the animals
constexpr double singleShare = 1.3;        // a smaller blob is one animal
constexpr std::size_t fewestToResize = 20; // animals in a frame, for their own size to count
constexpr double creaseDepth = 8;          // grey levels under the surroundings
constexpr double creaseWidth = 0.3;        // body widths
constexpr double smoothing = 0.21;         // body widths
constexpr double neckDepth = 0.18;         // of the lower hill's height

using Pixels = std::vector<cv::Point>;

/// Floods `height` from its peaks down. Two hills become one where the lower stands less than `neckDepth` above their
/// pass.
std::vector<Pixels> hillsOf(const cv::Mat1f& height, const cv::Mat1b& inside) {
    Pixels pixels;
    cv::findNonZero(inside, pixels);
    std::ranges::stable_sort(pixels, std::greater<>(), [&](cv::Point pixel) { return height(pixel); });
    cv::Mat1i hillAt(height.size(), -1);
    std::vector<int> parents;
    std::vector<float> peaks;
    const auto rootOf = [&](int hill) {
        while (parents[hill] != hill) hill = parents[hill];
        return hill;
    };
    for (const cv::Point pixel : pixels) {
        int own = -1;
        float steepest = -1;
        for (const cv::Point step : {cv::Point(1, 0), {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
            if (hillAt(pixel + step) < 0) continue;
            int other = rootOf(hillAt(pixel + step));
            // Hills are numbered from the highest down.
            if (const int lower = std::max(own, other);
                own >= 0 && own != other && height(pixel) > (1 - neckDepth) * peaks[lower])
                own = other = parents[lower] = std::min(own, other);
            if (height(pixel + step) <= steepest) continue;
            steepest = height(pixel + step);
            own = other;
        }
        if (own < 0) {
            own = static_cast<int>(parents.size());
            parents.push_back(own);
            peaks.push_back(height(pixel));
        }
        hillAt(pixel) = own;
    }
    std::vector<Pixels> hills(parents.size());
    for (const cv::Point pixel : pixels) hills[rootOf(hillAt(pixel))].push_back(pixel);
    std::erase_if(hills, [](const Pixels& hill) { return hill.empty(); });
    return hills;
}

Body bodyOf(std::span<const cv::Point> pixels, cv::Vec2d* axis = nullptr) {
    const auto count = static_cast<double>(pixels.size());
    cv::Vec2d mean;
    for (const cv::Point pixel : pixels) mean += cv::Vec2d(pixel.x, pixel.y) / count;
    cv::Matx22d spread = cv::Matx22d::eye() * (1.0 / 12);
    for (const cv::Point pixel : pixels) {
        const cv::Vec2d offset = cv::Vec2d(pixel.x, pixel.y) - mean;
        spread += offset * offset.t() * (1 / count);
    }
    const double bearing = std::atan2(2 * spread(0, 1), spread(0, 0) - spread(1, 1)) / 2;
    const cv::Vec2d across(-std::sin(bearing), std::cos(bearing));
    const cv::Vec2d along(across[1], -across[0]);
    if (axis != nullptr) *axis = along;
    return {{mean[0], mean[1]},
            count,
            4 * std::sqrt(across.dot(spread * across)),
            4 * std::sqrt(along.dot(spread * along)),
            bearing};
}

/// A hill that is too large for one animal is cut into equal parts: side by side if it is wide enough, else end to end.
void addHill(Pixels& hill, BodySize size, std::vector<Body>& bodies) {
    cv::Vec2d axis;
    const Body whole = bodyOf(hill, &axis);
    if (whole.area < std::max(4.0, smallestShare * size.area)) return;
    if (size.area == 0 || whole.area < size.pairShare * size.area) {
        bodies.push_back(whole);
        return;
    }
    if (whole.width > 1.6 * size.width && whole.area / whole.width < 1.6 * size.area / size.width)
        axis = {-axis[1], axis[0]};
    std::ranges::stable_sort(hill, {}, [&](cv::Point pixel) { return axis.dot({1.0 * pixel.x, 1.0 * pixel.y}); });
    const double count = std::max(2.0, std::round(whole.area / size.area));
    const auto middle = hill.begin() + std::lround(whole.area * std::floor(count / 2) / count);
    for (Pixels part : {Pixels(hill.begin(), middle), Pixels(middle, hill.end())}) addHill(part, size, bodies);
}

/// `blob` is the part `box` of the frame, with a border of zeros.
std::vector<Pixels> splitBlob(const Sighted& frame, cv::Rect box, const cv::Mat1b& blob, BodySize size) {
    cv::Mat grey = greyOf(frame.image(box));
    cv::copyMakeBorder(grey, grey, 1, 1, 1, 1, cv::BORDER_REPLICATE);
    cv::Mat1f fine;
    cv::Mat1f coarse;
    grey.convertTo(fine, CV_32F, frame.light ? 1 : -1);
    cv::GaussianBlur(fine, coarse, {}, creaseWidth * size.width);
    const cv::Mat core = blob & (fine > coarse - creaseDepth);
    cv::Mat1f height;
    cv::distanceTransform(core, height, cv::DIST_L2, cv::DIST_MASK_5);
    cv::GaussianBlur(height, height, {}, smoothing * size.width);
    return hillsOf(height, blob);
}

/// A bush or a bare patch may pass the threshold, but next to none of it looks wholly like an animal.
bool isConvincing(const Pixels& hill, const cv::Mat& likeness) {
    const auto vivid = std::ranges::count_if(
        hill, [&](cv::Point pixel) { return likeness.at<uchar>(pixel) > vividShare * animalLevel; });
    return 10 * static_cast<std::size_t>(vivid) >= hill.size();
}

/// A drone rises and sinks, so a frame with enough animals has a size of its own.
BodySize sizeInFrame(std::span<const Pixels> hills, BodySize usual) {
    std::vector<double> shares;
    for (const Pixels& hill : hills)
        if (const double share = static_cast<double>(hill.size()) / usual.area; share > smallestShare)
            shares.push_back(share);
    if (usual.area == 0 || shares.size() < fewestToResize) return usual;
    const double growth = std::clamp(median(shares), 0.7, 1.5);
    return {usual.width * std::sqrt(growth), usual.area * growth, usual.pairShare};
}

} // namespace

std::vector<Body> bodiesIn(const Sighted& frame, BodySize size) {
    std::vector<Pixels> outlines;
    std::vector<cv::Vec4i> nesting;
    cv::findContours(frame.mask, outlines, nesting, cv::RETR_CCOMP, cv::CHAIN_APPROX_SIMPLE);
    std::vector<Pixels> found;
    for (int i = 0; std::cmp_less(i, outlines.size()); ++i) {
        const cv::Rect box = cv::boundingRect(outlines[i]);
        if (nesting[i][3] >= 0 || box.area() < std::max(4.0, smallestShare * size.area)) continue;
        const cv::Point corner = box.tl() - cv::Point(1, 1);
        cv::Mat1b blob(box.size() + cv::Size(2, 2), 0);
        cv::drawContours(blob, outlines, i, 255, cv::FILLED, cv::LINE_8, nesting, 1, -corner);
        std::vector<Pixels> hills(1);
        cv::findNonZero(blob, hills[0]);
        if (static_cast<double>(hills[0].size()) >= singleShare * size.area) hills = splitBlob(frame, box, blob, size);
        for (Pixels& hill : hills) {
            for (cv::Point& pixel : hill) pixel += corner;
            if (isConvincing(hill, frame.likeness)) found.push_back(std::move(hill));
        }
    }
    size = sizeInFrame(found, size);
    std::vector<Body> bodies;
    for (Pixels& hill : found) addHill(hill, size, bodies);
    return bodies;
}

} // namespace drover
