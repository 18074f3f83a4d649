#include "analysis/video/tied_tracks.h"

#include "analysis/import/convert_units.h"
#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/collector.h"
#include "analysis/import/tables/text_table.h"
#include "analysis/video/camera_log.h"
#include "analysis/video/frame_walk.h"
#include "analysis/video/survey.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace drover {
namespace {

constexpr std::uintmax_t largestCameraFile = 1U << 30U;

/// How a tracker's tracks lie in their footage.
class TiedRows {
public:
    TiedRows(const Recording& recording, const CameraPath& camera) : tracks_(recording.tracks) {
        if (tracks_.clips.size() != 1 || tracks_.units.inMetres() || !recording.conventions.numberedFrames)
            throw Error(recording.name +
                        ": video.file needs the tracks of one clip, in its pixels and with its frame numbers.");
        const auto format = std::ranges::find(formats(), recording.format, &FormatEntry::name);
        offset_ = format != formats().end() && format->countsFramesFromOne && tracks_.frames[0].number > 0 ? 1 : 0;
        if (first() < 0) throw Error(recording.name + ": it has frames before the first of video.file.");
        // Pixels have y down, so if y is negative, it was flipped on reading.
        if (2 * std::ranges::count_if(tracks_.position, [](Vec2 at) { return at.y < 0; }) >
            std::ssize(tracks_.position))
            toShown_.y = -1;
        // Trackers see the pixels that the file stores, which may not be square. One that goes beyond those has not.
        const Vec2 stretched{toShown_.x * camera.stretch.x, toShown_.y * camera.stretch.y};
        const auto isBeyond = [&](Vec2 at) {
            return at.x * stretched.x > 1.02 * camera.picture.x || at.y * stretched.y > 1.02 * camera.picture.y;
        };
        if (100 * std::ranges::count_if(tracks_.position, isBeyond) <= std::ssize(tracks_.position))
            toShown_ = stretched;
    }

    /// The tracker's number of a frame, less the footage's.
    std::int64_t offset() const { return offset_; }
    std::int64_t first() const { return tracks_.frames[0].number - offset_; }
    std::int64_t last() const { return tracks_.frames.back().number - offset_; }
    Vec2 pixelOf(std::size_t row) const {
        return {toShown_.x * tracks_.position[row].x, toShown_.y * tracks_.position[row].y};
    }
    BodyShape bodyOf(std::size_t row) const { return tracks_.body[row].carried({toShown_.x, 0}, {0, toShown_.y}); }

    void requireWithin(const CameraPath& camera, const std::string& footage) const {
        if (const std::int64_t followed = camera.firstFrame + std::ssize(camera.times) - 1;
            followed < last() || camera.firstFrame > first())
            throw Error(fmt::format("{}: the tracks go on to frame {}, but the footage was followed only to frame {}.",
                                    footage, last(), followed));
    }

private:
    const Tracks& tracks_;
    std::int64_t offset_ = 0;
    Vec2 toShown_{1, 1};
};

} // namespace

std::filesystem::path cameraFileBeside(const std::filesystem::path& tracks) {
    const std::filesystem::path file = tracks.parent_path() / "camera.csv";
    std::error_code absent;
    return tracks.filename() == "tracks.csv" && exists(file, absent) ? file : "";
}

FootageLink readCameraFile(const std::filesystem::path& file, const Files& footage) {
    const std::string text = readText(file, largestCameraFile);
    FootageLink link{.files = footage, .fps = Frames(footage).fps()};
    TextRows rows(text);
    for (rows.next(); rows.next();) {
        std::array<double, 10> numbers{};
        for (std::size_t column = 0; column < numbers.size(); ++column)
            numbers[column] = parseNumber(rows.cell(column)).value_or(missing);
        if (!std::ranges::all_of(numbers, [](double number) { return std::abs(number) <= largestNumber; }))
            throw Error(fmt::format("{}, line {}: a frame and nine numbers are needed.", file.string(), rows.line()));
        if (link.toGround.empty()) link.firstFrame = std::llround(numbers[0]);
        std::ranges::copy(std::span(numbers).subspan(1), link.toGround.emplace_back().begin());
    }
    return link;
}

Tracking followCamera(const Recording& recording, const VideoSettings& settings, Progress& progress) {
    const Tracks& tracks = recording.tracks;
    Frames frames({settings.file});
    const TiedRows rows(recording, CameraLog(frames, false).path());
    CameraLog camera(frames, settings.camera == CameraKind::detect ? cameraMovesIn(frames, rows.first(), rows.last())
                                                                   : settings.camera == CameraKind::moving);
    const int radius = cvRound(settings.area ? std::sqrt(*settings.area) : frames.size().width / 50.0);
    Tracking tracking;
    progress.begin("Following the camera");
    forEachFrame(frames, {rows.first(), rows.last()}, 1, tracking.warnings, progress, [&](const VideoFrame& frame) {
        cv::Mat animals = cv::Mat::zeros(frames.size(), CV_8U);
        if (const Frame* seen = tracks.findFrame(tracks.clips[0], frame.number + rows.offset()))
            for (std::size_t row = seen->begin; row < seen->end; ++row)
                if (const Vec2 pixel = rows.pixelOf(row); length(pixel) < 1e5)
                    cv::circle(animals, cv::Point2d(pixel.x, pixel.y), radius, 255, cv::FILLED);
        camera.add(frame, animals);
    });
    tracking.camera = camera.path();
    rows.requireWithin(tracking.camera, settings.file);
    return tracking;
}

Recording withoutCameraMotion(Recording recording, const Tracking& tracking, const FootageSetting& footage) {
    Tracks& tracks = recording.tracks;
    const TiedRows rows(recording, tracking.camera);
    const CameraPath& camera = tracking.camera;
    rows.requireWithin(camera, footage.video.file);
    const bool takesTimes = camera.fps && tracks.units.timeInFrames();
    std::erase_if(recording.warnings, [&](const Warning& one) {
        return one.code == warning::lengthsUnscaled || (takesTimes && one.code == warning::timeInFrames);
    });
    append(recording.warnings, tracking.warnings);
    if (camera.moves)
        recording.understood.emplace_back("the camera's motion was measured in the footage and taken out");
    const FootageLink link = linkToGround(camera, footage, recording);
    for (Frame& frame : tracks.frames) {
        frame.number -= rows.offset();
        if (takesTimes) frame.time = camera.timeOf(frame.number, {});
        for (std::size_t row = frame.begin; row < frame.end; ++row) {
            if (!tracks.body.empty())
                tracks.body[row] = link.groundOf({frame.number, rows.pixelOf(row), rows.bodyOf(row)});
            tracks.position[row] = link.groundOf(frame.number, rows.pixelOf(row));
        }
    }
    recording.footage = std::make_shared<const FootageLink>(link);
    if (takesTimes) {
        tracks.units.time = "s";
        recording.timeSource = "the video's timestamps";
    }
    // The tracker's own were measured in the moving picture.
    tracks.velocity.clear();
    tracks.density.clear();
    if (const auto metres = footage.import.animalLength)
        naming(recording.name, [&] { scaleToAnimalLength(recording, *metres); });
    return recording;
}

} // namespace drover
