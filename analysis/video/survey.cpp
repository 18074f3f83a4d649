#include "analysis/video/survey.h"

#include "analysis/recording/recording.h"
#include "analysis/video/detectors/detector_registry.h"
#include "analysis/video/detectors/grey.h"
#include "core/base/registry.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <set>
#include <span>

namespace drover {
namespace {

constexpr std::int64_t framesSurveyed = 15;
constexpr std::int64_t framesFollowed = 6; // of those; more would take much memory
constexpr std::string_view teachingAdvice =
    "Teach it your animals by marking a few frames, on the Footage page or with `drover teach`.";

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
        return cv::Mat1f(fine - coarse);
    };
    // Clipped, so that the animals do not outweigh the ground.
    const auto differ = [](const cv::Mat1f& one, const cv::Mat1f& other, double leastShare) {
        const cv::Mat1f a(cv::min(cv::max(one, -4), 4));
        const cv::Mat1f b(cv::min(cv::max(other, -4), 4));
        return cv::countNonZero(cv::abs(a - b) > 2.5) > leastShare * static_cast<double>(a.total()) &&
               a.dot(b) < 0.45 * cv::norm(a) * cv::norm(b);
    };
    const cv::Mat1f first = detailOf(images[0]);
    return std::ranges::any_of(std::array{images.size() / 3, 2 * images.size() / 3, images.size() - 1},
                               [&](std::size_t i) {
                                   cv::Mat1f later = detailOf(images[i]);
                                   if (differ(first, later, 0.25)) return true;
                                   // Ground that is nearly blank, as in thermal pictures, changes in few places. So
                                   // there the animals are left out.
                                   cv::Mat animals = cv::abs(first - later) > 12;
                                   cv::dilate(animals, animals, cv::Mat::ones(41, 41, CV_8U));
                                   return differ(first.clone().setTo(0, animals), later.setTo(0, animals), 0.05);
                               });
}

/// Its images and their followers. If the footage breaks off early, they are spread over the part before that.
Survey framesSpread(Frames& frames, std::int64_t first, std::int64_t last, std::int64_t most, Progress& progress) {
    const std::int64_t count = std::min(most, last - first + 1);
    Survey survey;
    std::set<std::int64_t> followed;
    for (std::int64_t i = 0; i < std::min(count, framesFollowed); ++i)
        followed.insert(
            static_cast<std::int64_t>(surveyOrder(static_cast<std::size_t>(i), static_cast<std::size_t>(count))));
    for (std::int64_t i = 0; i < count; ++i) {
        progress.advance(static_cast<std::size_t>(i), static_cast<std::size_t>(count));
        const std::int64_t number = first + (last - first) * i / std::max<std::int64_t>(1, count - 1);
        VideoFrame frame;
        frames.seek(number);
        if (!frames.next(frame))
            return 2 * i < count ? framesSpread(frames, first, number - 1, most, progress) : survey;
        survey.images.push_back(frame.image);
        VideoFrame after;
        const bool isFollowed = !frames.areStills() && number < last && followed.contains(i) && frames.next(after);
        survey.followers.push_back(isFollowed ? after.image : cv::Mat());
    }
    return survey;
}

Survey surveyOf(Frames& frames, const VideoSettings& settings, Progress& progress) {
    const auto [first, last] = frameRangeOf(frames, settings);
    Survey survey = framesSpread(frames, first, last, framesSurveyed, progress);
    survey.region = regionOf(settings.region.outline, frames.size());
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
    return showsMotion(framesSpread(frames, first, last, 4, progress).images);
}

Finder finderFor(Frames& frames, const VideoSettings& settings, Progress& progress) {
    progress.begin("Looking at the footage");
    const Survey survey = surveyOf(frames, settings, progress);
    const auto named = [&](Method method) {
        return tried(entryNamed(detectors(), methodNames[static_cast<std::size_t>(method)], "detector"), survey,
                     settings.forDetector());
    };
    TriedDetector chosen;
    if (settings.method != Method::detect) chosen = named(settings.method);
    // Flow needs to know where the herd is, and not where each of its animals is.
    if (settings.method == Method::detect && settings.flow && !settings.forDetector().hasOwnNetwork())
        chosen = named(Method::contrast);
    if (settings.method == Method::detect && !chosen.detector) chosen = bestDetector(survey, settings.forDetector());
    if (!chosen.detector)
        throw NeedsSettings(fmt::format("no animals were found. Drover needs overhead footage in which an animal is at "
                                        "least 10 px long. {} Or import the output of a specialist tracker.",
                                        teachingAdvice));
    Finder finder{std::move(chosen.detector), survey.cameraMoves};
    if (!settings.flow && !chosen.conviction.convinces())
        finder.warnings.push_back(
            {warning::detectorInDoubt,
             fmt::format(
                 "Drover may not be finding the animals, so no result of this footage can be trusted yet. {} {}",
                 chosen.conviction.faults(), teachingAdvice)});
    return finder;
}

std::pair<std::int64_t, std::int64_t> frameRangeOf(const Frames& frames, const VideoSettings& settings) {
    return {frames.countBefore(settings.from.value_or(0) - 1e-6),
            frames.countBefore(settings.to.value_or(infinity) + 1e-6) - 1};
}

} // namespace drover
