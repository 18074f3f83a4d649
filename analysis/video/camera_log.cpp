#include "analysis/video/camera_log.h"

#include "analysis/video/level_ground.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace drover {

namespace {

constexpr double toleratedDrift = 0.005; // of the picture's width

} // namespace

void CameraLog::add(const VideoFrame& frame, const cv::Mat& animals) {
    if (times_.empty()) first_ = frame.number;
    times_.push_back(frame.time);
    toFirst_.push_back(moves_ ? motion_.follow(frame.image, animals) : cv::Matx33d::eye());
    if (motion_.lostNow()) lost_.push_back(frame.number);
}

void CameraLog::level(cv::Size picture) {
    const std::optional<cv::Matx33d> level = levelGround(toFirst_, picture);
    levelled_ = level.has_value();
    if (!level) return;
    for (cv::Matx33d& toFirst : toFirst_) toFirst = *level * toFirst;
}

void CameraLog::forgetMotion() {
    moves_ = levelled_ = false;
    motion_ = GroundMotion();
    lost_.clear();
    std::ranges::fill(toFirst_, cv::Matx33d::eye());
}

Vec2 CameraLog::inFirstFrame(double frame, Vec2 pixel, const char* key) const {
    const double index = frame - static_cast<double>(first_);
    if (!moves_) return pixel;
    if (index < 0 || index >= static_cast<double>(size()))
        throw UsageError(fmt::format("{} is on frame {}, which was not tracked.", key, frame));
    return mapped(toFirst_[static_cast<std::size_t>(index)], pixel);
}

/// From the first frame's pixels to metres; none if nothing gives a scale.
std::optional<cv::Matx33d> CameraLog::calibration(const VideoSettings& settings, std::optional<double> scale) const {
    if (const std::vector<GroundPoint>& points = settings.groundPoints; !points.empty()) {
        std::vector<cv::Point2f> pixels;
        std::vector<cv::Point2f> ground;
        if (points.size() != 4)
            throw UsageError("video.ground_points must be four of [frame, x, y, metres east, metres north].");
        const Vec2 origin = points[0].metres; // single precision cannot hold a map's coordinates
        for (const auto& [mark, metres] : points) {
            const Vec2 pixel = inFirstFrame(mark.frame, mark.pixel, "video.ground_points");
            pixels.emplace_back(cv::Point2d(pixel.x, pixel.y));
            ground.emplace_back(cv::Point2d(metres.x - origin.x, metres.y - origin.y));
        }
        const cv::Matx33d fitted = cv::getPerspectiveTransform(pixels, ground);
        for (std::size_t i = 0; i < pixels.size(); ++i)
            if (std::abs(cv::determinant(fitted)) < 1e-18 ||
                !(length(mapped(fitted, {pixels[i].x, pixels[i].y}) - Vec2{ground[i].x, ground[i].y}) < 0.01))
                throw UsageError("No three of video.ground_points may lie on one line.");
        return cv::Matx33d(1, 0, origin.x, 0, 1, origin.y, 0, 0, 1) * fitted;
    }
    if (const Ruler& ruler = settings.ruler; ruler.exists()) {
        const double pixels = length(inFirstFrame(ruler.frame, ruler.pixels.from, "video.ruler") -
                                     inFirstFrame(ruler.frame, ruler.pixels.to, "video.ruler"));
        if (pixels == 0) throw UsageError("The ends of video.ruler are too near to tell apart.");
        scale = ruler.metres / pixels;
    }
    return scale ? std::optional(cv::Matx33d(*scale, 0, 0, 0, -*scale, 0, 0, 0, 1)) : std::nullopt;
}

void CameraLog::settle(Recording& recording, const std::filesystem::path& file, const Frames& frames,
                       const VideoSettings& settings, std::optional<double> scale) const {
    const std::optional<cv::Matx33d> metres = calibration(settings, scale);
    auto footage = std::make_shared<FootageLink>(FootageLink{.file = file, .firstFrame = first_, .fps = frames.fps()});
    for (const cv::Matx33d& toFirst : toFirst_) {
        const cv::Matx33d toGround = metres.value_or(cv::Matx33d(1, 0, 0, 0, -1, 0, 0, 0, 1)) * toFirst;
        std::ranges::copy(toGround.val, footage->toGround.emplace_back().begin());
    }
    recording.footage = std::move(footage);
    recording.tracks.units.length = metres ? "m" : "px";
    recording.understood.push_back(fmt::format("{} of {} × {} pixels decoded", counted(size(), "frame"),
                                               frames.size().width, frames.size().height));
    if (!metres)
        recording.warnings.push_back(
            {warning::lengthsUnscaled,
             "Lengths are in pixels. Give the scale (--scale, video.ruler or video.ground_points) to have metres.",
             "import.scale"});
    if (levelled_ && settings.groundPoints.empty())
        recording.warnings.push_back(
            {"camera_tilts", "The camera tilts during the clip. Drover takes it to look straight down in most frames, "
                             "and a scale holds for the middle of the first. If that is wrong, mark a rectangle on the "
                             "ground (video.ground_points)."});
    if (!lost_.empty())
        recording.warnings.push_back(
            {"camera_motion_unknown", fmt::format("The camera's motion could not be measured in {}, the first being "
                                                  "frame {}. Velocities there include it.",
                                                  counted(lost_.size(), "frame"), lost_[0])});
    if (motion_.drift() > toleratedDrift * frames.size().width)
        recording.warnings.push_back({"ground_drift", fmt::format("Positions on the ground may have drifted by some {} "
                                                                  "px by the end. That blurs a ground map, but hardly "
                                                                  "changes a velocity.",
                                                                  rounded(motion_.drift(), 2))});
}

} // namespace drover
