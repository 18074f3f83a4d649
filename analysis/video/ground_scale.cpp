#include "analysis/video/ground_scale.h"

#include "analysis/video/camera_log.h"
#include "analysis/video/telemetry.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace drover {
namespace {

constexpr double toleratedDrift = 0.005; // of the picture's width

Vec2 inFirstFrame(const CameraPath& camera, const FrameMark& mark, const char* key) {
    const double index = mark.frame - static_cast<double>(camera.firstFrame);
    if (!camera.moves) return mark.pixel;
    if (index < 0 || index >= static_cast<double>(camera.times.size()))
        throw UsageError(fmt::format("{} is on frame {}, which was not tracked.", key, mark.frame));
    return mapped(matrixOf(camera.toFirst[static_cast<std::size_t>(index)]), mark.pixel);
}

cv::Matx33d byGroundPoints(const CameraPath& camera, const std::vector<GroundPoint>& points) {
    std::vector<cv::Point2f> pixels;
    std::vector<cv::Point2f> ground;
    if (points.size() != 4)
        throw UsageError("video.ground_points must be four of [frame, x, y, metres east, metres north].");
    const Vec2 origin = points[0].metres; // single precision cannot hold a map's coordinates
    for (const auto& [mark, metres] : points) {
        const Vec2 pixel = inFirstFrame(camera, mark, "video.ground_points");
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

/// From the first frame's pixels to the ground.
struct GroundScale {
    cv::Matx33d toGround{1, 0, 0, 0, -1, 0, 0, 0, 1};
    std::string source; ///< a clause; empty while lengths are in pixels

    static GroundScale of(double metres, const std::string& source) {
        return {{metres, 0, 0, 0, -metres, 0, 0, 0, 1},
                fmt::format("the scale, {} m in a pixel of the first frame, {}", rounded(metres), source)};
    }
};

GroundScale groundScaleOf(const CameraPath& camera, const FootageSetting& footage, const Telemetry& telemetry) {
    const VideoSettings& video = footage.video;
    if (!video.groundPoints.empty())
        return {byGroundPoints(camera, video.groundPoints),
                "the scale and the camera's tilt came from four points marked on the ground"};
    if (footage.import.animalLength) return {};
    if (const Ruler& ruler = video.ruler; ruler.exists()) {
        const double pixels = length(inFirstFrame(camera, {ruler.frame, ruler.pixels.from}, "video.ruler") -
                                     inFirstFrame(camera, {ruler.frame, ruler.pixels.to}, "video.ruler"));
        if (pixels == 0) throw UsageError("The ends of video.ruler are too near to tell apart.");
        return GroundScale::of(ruler.metres / pixels,
                               fmt::format("came from a ruler of {} m in frame {}", ruler.metres, ruler.frame));
    }
    if (footage.import.scale) return GroundScale::of(*footage.import.scale, "was given");
    if (!video.telemetryScale || std::isnan(telemetry.scale)) return {};
    return GroundScale::of(telemetry.scale,
                           fmt::format("came from the drone's height of {} m above its take-off and its focal length "
                                       "of {} mm, assuming level ground and a camera that looked straight down",
                                       rounded(telemetry.height), rounded(telemetry.focalLength)));
}

void askForAScale(const FootageSetting& footage, const Telemetry& telemetry, Warnings& warnings) {
    warnings.push_back({warning::lengthsUnscaled,
                        "Lengths are in pixels. To have metres, give the animals' length (import.animal_length), a "
                        "ruler (video.ruler) or the scale (--scale).",
                        "import.animal_length"});
    if (!std::isnan(telemetry.scale))
        warnings.push_back(
            {warning::telemetryScale,
             fmt::format("The drone's telemetry gives a scale of {} m a pixel, from its height of {} m above the "
                         "take-off and its focal length of {} mm. That assumes level ground, and a camera that looks "
                         "straight down. To take it, set video.telemetry_scale to true.",
                         rounded(telemetry.scale), rounded(telemetry.height), rounded(telemetry.focalLength)),
             "video.telemetry_scale"});
    else if (footage.video.telemetryScale)
        warnings.push_back({"no_telemetry_scale",
                            "The telemetry gives no scale. That needs an .SRT file beside the video, with a "
                            "focal length, no digital zoom, and a height above the take-off of 2 m or more."});
}

void warnOfTheCamera(const CameraPath& camera, const VideoSettings& video, Warnings& warnings) {
    if (camera.levelled && video.groundPoints.empty())
        warnings.push_back({"camera_tilts",
                            "The camera tilts during the clip. Drover takes it to look straight down in most frames, "
                            "and a scale holds for the middle of the first. If that is wrong, mark a rectangle on the "
                            "ground (video.ground_points)."});
    if (!camera.lost.empty())
        warnings.push_back(
            {"camera_motion_unknown", fmt::format("The camera's motion could not be measured in {}, the first being "
                                                  "frame {}. Velocities there include it.",
                                                  counted(camera.lost.size(), "frame"), camera.lost[0])});
    if (camera.drift > toleratedDrift * camera.picture.x)
        warnings.push_back({"ground_drift", fmt::format("Positions on the ground may have drifted by some {} px by the "
                                                        "end. That blurs a ground map, but hardly changes a velocity.",
                                                        rounded(camera.drift, 2))});
}

} // namespace

FootageLink linkToGround(const CameraPath& camera, const FootageSetting& footage, Recording& recording) {
    const std::optional<double> givenFps = footage.givenFps(camera);
    FootageLink link{.files = footage.files,
                     .firstFrame = camera.firstFrame,
                     .fps = givenFps ? givenFps : camera.fps,
                     .telemetry = telemetryOf(footage.files, camera)};
    const Telemetry telemetry = link.telemetry.value_or(Telemetry());
    const GroundScale scale = groundScaleOf(camera, footage, telemetry);
    for (const FootageLink::Homography& toFirst : camera.toFirst) {
        const cv::Matx33d toGround = scale.toGround * matrixOf(toFirst);
        std::ranges::copy(toGround.val, link.toGround.emplace_back().begin());
    }
    recording.tracks.units.length = scale.source.empty() ? "px" : "m";
    recording.conventions.lacksScale = true;
    recording.understood.push_back(fmt::format(
        "{} of {} × {} pixels decoded{}", counted(camera.times.size(), "frame"), camera.picture.x, camera.picture.y,
        footage.files.size() > 1 ? fmt::format(" from {} files of one flight", footage.files.size()) : ""));
    if (!scale.source.empty())
        recording.understood.push_back(scale.source);
    else if (!footage.import.animalLength)
        askForAScale(footage, telemetry, recording.warnings);
    warnOfTheCamera(camera, footage.video, recording.warnings);
    return link;
}

} // namespace drover
