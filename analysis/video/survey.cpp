#include "analysis/video/survey.h"

#include "analysis/video/detectors/detector_registry.h"
#include "analysis/video/detectors/grey.h"
#include "core/base/registry.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace drover {
namespace {

constexpr std::int64_t framesSurveyed = 15;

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

Survey surveyOf(Frames& frames, const VideoSettings& settings, Progress& progress) {
    const auto [first, last] = frameRangeOf(frames, settings);
    Survey survey{framesSpread(frames, first, last, framesSurveyed, progress),
                  regionOf(settings.region.outline, frames.size())};
    if (survey.images.empty()) throw Error("there is no frame in the range from video.from to video.to.");
    for (const auto& [number, pixel] : settings.examples) {
        VideoFrame frame;
        frames.seek(std::llround(number));
        if (!frames.next(frame) || !cv::Rect2d({}, cv::Size2d(frames.size())).contains({pixel.x, pixel.y}))
            throw UsageError("Each of video.examples must be [frame, x, y], within the footage.");
        survey.examples.emplace_back(frame.image, pixel);
    }
    survey.cameraMoves =
        settings.camera == CameraKind::detect ? showsMotion(survey.images) : settings.camera == CameraKind::moving;
    return survey;
}

} // namespace

bool cameraMovesIn(Frames& frames, std::int64_t first, std::int64_t last) {
    Progress progress;
    return showsMotion(framesSpread(frames, first, last, 4, progress));
}

Finder finderFor(Frames& frames, const VideoSettings& settings, Progress& progress) {
    progress.begin("Looking at the footage");
    const Survey survey = surveyOf(frames, settings, progress);
    const auto named = [&](Method method) {
        return entryNamed(detectors(), methodNames[static_cast<std::size_t>(method)], "detector")
            .make(survey, settings.forDetector());
    };
    Finder finder{.cameraMoves = survey.cameraMoves};
    if (settings.method != Method::detect) finder.detector = named(settings.method);
    // Flow needs to know where the herd is, and not where each of its animals is.
    if (settings.method == Method::detect && settings.flow && settings.model.empty())
        finder.detector = named(Method::contrast);
    if (settings.method == Method::detect && !finder.detector)
        finder.detector = bestDetector(survey, settings.forDetector());
    if (!finder.detector)
        throw NeedsSettings("no animals were found. Drover needs overhead footage in which an animal is at least 10 px "
                            "long. Click a few "
                            "animals (video.examples), train a network for them (video.model), or import the output of "
                            "a specialist tracker.");
    return finder;
}

std::pair<std::int64_t, std::int64_t> frameRangeOf(const Frames& frames, const VideoSettings& settings) {
    return {frames.countBefore(settings.from.value_or(0) - 1e-6),
            frames.countBefore(settings.to.value_or(infinity) + 1e-6) - 1};
}

} // namespace drover
