#include "analysis/video/detector.h"

#include "analysis/video/grey.h"
#include "analysis/video/ground_motion.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace drover {

namespace {

constexpr std::int64_t framesSurveyed = 15;
constexpr double leastContrast = 6;

cv::Mat regionOf(const Outline& outline, cv::Size size) {
    if (outline.empty()) return {size, CV_8U, cv::Scalar(255)};
    std::vector<cv::Point> corners;
    for (const Vec2 corner : outline)
        corners.emplace_back(cvRound(std::clamp(corner.x, -3e4, 3e4)), cvRound(std::clamp(corner.y, -3e4, 3e4)));
    cv::Mat region = cv::Mat::zeros(size, CV_8U);
    cv::fillPoly(region, std::vector{corners}, 255);
    if (cv::countNonZero(region) < 100)
        throw UsageError(
            fmt::format("video.region leaves next to nothing of the {} × {} picture.", size.width, size.height));
    return region;
}

/// A fixed camera's pictures differ only by noise, but for the animals. A moving one's differ by the ground's texture.
bool showsMotion(std::span<const cv::Mat> images) {
    if (images.size() < 3) return true;
    const auto detailOf = [](const cv::Mat& image) {
        cv::Mat1f fine;
        cv::Mat1f coarse;
        const cv::Mat grey = greyOf(image);
        grey.convertTo(fine, CV_32F);
        cv::blur(fine, coarse, {31, 31});
        cv::blur(fine, fine, {7, 7});
        return cv::Mat1f(
            cv::min(cv::max(fine - coarse, -4), 4)); // clipped, so that the animals do not outweigh the ground
    };
    const cv::Mat1f first = detailOf(images[0]);
    return std::ranges::any_of(
        std::array{images.size() / 3, 2 * images.size() / 3, images.size() - 1}, [&](std::size_t i) {
            const cv::Mat1f later = detailOf(images[i]);
            const bool changes = 4 * cv::countNonZero(cv::abs(first - later) > 2.5) > static_cast<int>(first.total());
            return changes && first.dot(later) < 0.45 * cv::norm(first) * cv::norm(later);
        });
}

std::vector<cv::Mat> framesSpread(Frames& frames, std::int64_t first, std::int64_t last, std::int64_t most,
                                  Progress& progress) {
    const std::int64_t count = std::min(most, last - first + 1);
    std::vector<cv::Mat> images;
    for (std::int64_t i = 0; i < count; ++i) {
        progress.advance(static_cast<std::size_t>(i), static_cast<std::size_t>(count));
        VideoFrame frame;
        frames.seek(first + (last - first) * i / std::max<std::int64_t>(1, count - 1));
        if (frames.next(frame)) images.push_back(frame.image);
    }
    return images;
}

} // namespace

bool cameraMovesIn(Frames& frames, std::int64_t first, std::int64_t last) {
    Progress progress;
    return showsMotion(framesSpread(frames, first, last, 4, progress));
}

Detector::Detector(Frames& frames, std::int64_t first, std::int64_t last, const VideoSettings& settings,
                   Progress& progress)
    : region_(regionOf(settings.region.outline, frames.size())), threshold_(settings.threshold) {
    progress.begin("Looking at the footage");
    const std::vector<cv::Mat> images = framesSpread(frames, first, last, framesSurveyed, progress);
    if (images.empty()) throw Error("there is no frame in the range from video.from to video.to.");

    std::vector<std::pair<cv::Mat, Vec2>> examples;
    std::vector<cv::Vec3d> colours;
    for (const auto& [number, pixel] : settings.examples) {
        VideoFrame frame;
        frames.seek(std::llround(number));
        if (!frames.next(frame) || !cv::Rect2d({}, cv::Size2d(frames.size())).contains({pixel.x, pixel.y}))
            throw UsageError("Each of video.examples must be [frame, x, y], within the footage.");
        const cv::Rect spot =
            cv::Rect(static_cast<int>(pixel.x) - 1, static_cast<int>(pixel.y) - 1, 3, 3) & cv::Rect({}, frames.size());
        colours.emplace_back(cv::mean(frame.image(spot)).val);
        examples.emplace_back(frame.image, pixel);
    }

    cameraMoves_ = settings.camera == CameraKind::detect ? showsMotion(images) : settings.camera == CameraKind::moving;
    appearance_ = appearanceByColour(images, region_, settings.shade, colours);
    if (settings.method == Method::background || (settings.method == Method::detect && !cameraMoves_)) {
        const Appearance moving =
            appearanceByBackground(images, region_, colours.empty() ? settings.shade : appearance_.shade);
        if (settings.method == Method::background || moving.contrast >= leastContrast) appearance_ = moving;
    }
    if (settings.region.outline.empty()) region_.release();
    if (appearance_.contrast >= leastContrast || !examples.empty()) measureSize(images, examples, settings.area);
    if (size_.area == 0)
        throw NeedsSettings("no animals were found: nothing stands out from the ground. Drover needs overhead footage "
                            "with fair contrast. Click a few "
                            "animals (video.examples), or import the output of a specialist tracker.");
}

void Detector::measureSize(std::span<const cv::Mat> images, std::span<const std::pair<cv::Mat, Vec2>> examples,
                           std::optional<double> area) {
    // The median by area, so that a hundred specks do not outvote ten animals.
    const auto typical = [](std::vector<Body> bodies) {
        std::ranges::sort(bodies, {}, &Body::area);
        double rest = 0;
        for (const Body& body : bodies) rest += body.area;
        auto middle = bodies.begin();
        for (rest *= 0.4; middle != bodies.end() && (rest -= middle->area) > 0;) ++middle;
        std::vector<double> widths;
        std::vector<double> gaps;
        for (const Body& body : bodies) {
            const double gap = std::abs(std::log(body.area / middle->area));
            if (gap < 0.3) widths.push_back(body.width);
            if (gap < 0.7) gaps.push_back(gap);
        }
        // The more alike the animals are, the sooner a large one is two that overlap.
        return bodies.empty() ? BodySize()
                              : BodySize{median(widths), middle->area,
                                         std::clamp(std::exp(5 * median(gaps)), 1.35, BodySize().pairShare)};
    };
    // A first guess at the width from the thickness of the mask, then rounds of splitting by it.
    Found found;
    std::vector<double> thickness;
    for (const cv::Mat& image : images.first(std::min<std::size_t>(3, images.size()))) {
        find(image, found, true);
        cv::Mat1f depth;
        cv::distanceTransform(found.mask, depth, cv::DIST_L2, cv::DIST_MASK_3);
        std::ranges::copy_if(depth, std::back_inserter(thickness), [](float value) { return value > 0; });
    }
    size_ = {std::fmax(3, 3 * median(thickness)), 0};
    for (int round = 0; round < 2; ++round) {
        std::vector<Body> bodies;
        for (std::size_t i = round; i < images.size() + (images.size() == 1 ? round : 0); i += 3) {
            find(images[i % images.size()], found);
            bodies.insert(bodies.end(), found.bodies.begin(), found.bodies.end());
        }
        const BodySize measured = typical(bodies);
        if (measured.area == 0) return;
        size_ = {measured.width, round == 1 ? measured.area : 0, measured.pairShare};
    }
    std::vector<double> clicked;
    const double usual = std::exchange(size_.area, 0);
    for (const auto& [image, point] : examples) {
        find(image, found);
        const auto body = std::ranges::min_element(found.bodies, {}, [at = point](const Body& one) {
            return length(one.centre - at) - std::sqrt(one.area) / 2;
        });
        if (body != found.bodies.end()) clicked.push_back(body->area);
    }
    size_.area = area.value_or(clicked.empty() ? usual : median(clicked));
    size_.width *= std::sqrt(size_.area / usual);
}

void Detector::find(const cv::Mat& image, Found& found, bool maskOnly) const {
    appearance_.likenessOf(image, found.likeness);
    cv::threshold(found.likeness, found.mask, threshold_ * animalLevel, 255, cv::THRESH_BINARY);
    if (!region_.empty()) found.mask &= region_;
    found.bodies = maskOnly ? std::vector<Body>()
                            : bodiesIn({image, found.likeness, found.mask, appearance_.shade == Shade::light}, size_);
}

std::string Detector::description() const {
    return fmt::format("{} animals of about {} px², found by {}, with a {} camera",
                       appearance_.shade == Shade::light ? "light" : "dark", rounded(size_.area, 2),
                       appearance_.method == Method::colour ? "colour" : "their difference from the background",
                       cameraMoves_ ? "moving" : "fixed");
}

} // namespace drover
