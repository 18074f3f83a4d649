#include "analysis/video/tied_tracks.h"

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

} // namespace

std::optional<FootageLink> linkBeside(const std::filesystem::path& tracks, const std::filesystem::path& footage) {
    const std::filesystem::path file = tracks.parent_path() / "camera.csv";
    std::error_code absent;
    if (tracks.filename() != "tracks.csv" || !exists(file, absent)) return std::nullopt;
    const std::string text = readText(file, largestCameraFile);
    FootageLink link{.file = footage, .fps = Frames(footage, {}).fps()};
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

Recording withoutCameraMotion(Recording recording, const VideoSettings& settings, const ImportSettings& import,
                              Progress& progress) {
    Tracks& tracks = recording.tracks;
    if (tracks.clips.size() != 1 || tracks.units.inMetres() || !recording.conventions.numberedFrames)
        throw Error(recording.name +
                    ": video.file needs the tracks of one clip, in its pixels and with its frame numbers.");
    Frames frames(settings.file, import.fps);
    const auto format = std::ranges::find(formats(), recording.format, &FormatEntry::name);
    const std::int64_t offset =
        format != formats().end() && format->countsFramesFromOne && tracks.frames[0].number > 0 ? 1 : 0;
    // Pixels have y down, so if y is negative, it was flipped on reading.
    const bool flipped =
        2 * static_cast<std::size_t>(std::ranges::count_if(tracks.position, [](Vec2 at) { return at.y < 0; })) >
        tracks.position.size();
    const double down = flipped ? -1 : 1;
    const auto pixelOf = [&](std::size_t row) { return Vec2{tracks.position[row].x, down * tracks.position[row].y}; };
    const std::int64_t first = tracks.frames[0].number - offset;
    const std::int64_t last = tracks.frames.back().number - offset;
    if (first < 0) throw Error(recording.name + ": it has frames before the first of video.file.");

    CameraLog camera(settings.camera == CameraKind::detect ? cameraMovesIn(frames, first, last)
                                                           : settings.camera == CameraKind::moving,
                     settings);
    const int radius = cvRound(settings.area ? std::sqrt(*settings.area) : frames.size().width / 50.0);
    progress.begin("Following the camera");
    forEachFrame(frames, {first, last}, recording.warnings, progress, [&](const VideoFrame& frame) {
        cv::Mat animals = cv::Mat::zeros(frames.size(), CV_8U);
        if (const Frame* seen = tracks.findFrame(tracks.clips[0], frame.number + offset))
            for (std::size_t row = seen->begin; row < seen->end; ++row)
                if (length(pixelOf(row)) < 1e5)
                    cv::circle(animals, cv::Point2d(pixelOf(row).x, pixelOf(row).y), radius, 255, cv::FILLED);
        camera.add(frame, animals);
    });
    if (std::cmp_less_equal(camera.size(), last - first))
        throw Error(fmt::format("{}: the tracks go on to frame {}, but the footage was followed only to frame {}.",
                                settings.file, last, first + static_cast<std::int64_t>(camera.size()) - 1));
    std::erase_if(recording.warnings, [&](const Warning& one) {
        return one.code == warning::lengthsUnscaled || (frames.fps() && one.code == warning::timeInFrames);
    });
    camera.settle(recording, settings.file, frames, settings, import.scale);
    const bool takesTimes = frames.fps() && tracks.units.timeInFrames();
    for (Frame& frame : tracks.frames) {
        frame.number -= offset;
        if (takesTimes) frame.time = camera.timeOf(static_cast<std::size_t>(frame.number - first));
        for (std::size_t row = frame.begin; row < frame.end; ++row) {
            if (!tracks.body.empty())
                tracks.body[row] = recording.footage->groundOf(
                    {frame.number, pixelOf(row), tracks.body[row].carried({1, 0}, {0, down})});
            tracks.position[row] = recording.footage->groundOf(frame.number, pixelOf(row));
        }
    }
    if (takesTimes) {
        tracks.units.time = "s";
        recording.timeSource = frames.timeSource();
    }
    // The tracker's own were measured in the moving picture.
    tracks.velocity.clear();
    tracks.density.clear();
    return recording;
}

} // namespace drover
