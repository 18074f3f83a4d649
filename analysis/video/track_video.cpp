#include "analysis/video/track_video.h"

#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/collector.h"
#include "analysis/import/tables/text_table.h"
#include "analysis/video/camera_log.h"
#include "analysis/video/detector.h"
#include "analysis/video/flow.h"
#include "analysis/video/linker.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <future>
#include <utility>

namespace drover {

namespace {

constexpr std::size_t shortestTrack = 3;
constexpr std::uintmax_t largestCameraFile = 1U << 30U;

/// Shows `see` each frame from `first` until `lastTime`, while the next is decoded.
void forEachFrame(Frames& frames, std::int64_t first, double lastTime, Warnings& warnings, Progress& progress,
                  const std::function<void(const VideoFrame&)>& see) {
    std::array<VideoFrame, 2> buffers;
    frames.seek(first);
    std::int64_t number = first;
    for (bool more = frames.next(buffers[first % 2]); more; ++number) {
        const VideoFrame& frame = buffers[number % 2];
        if (frame.time > lastTime + 1e-6) return;
        if (number > first && progress.takeInterruption()) {
            warnings.push_back(
                {"interrupted", fmt::format("Tracking was cancelled after {}, which are kept.",
                                            counted(static_cast<std::size_t>(number - first), "frame"))});
            return;
        }
        progress.report(static_cast<double>(number - first) /
                        static_cast<double>(std::max<std::int64_t>(frames.claimedCount(), number + 1) - first));
        std::future<bool> next = std::async(
            std::launch::async, [&frames, &spare = buffers[(number + 1) % 2]] { return frames.next(spare); });
        see(frame);
        more = next.get();
    }
    if (number + 1 < frames.claimedCount())
        warnings.push_back(
            {"video_cut_short",
             fmt::format(
                 "The video claims {}, but only {} could be decoded. It may have been cut short; those are kept.",
                 counted(static_cast<std::size_t>(frames.claimedCount()), "frame"),
                 withCommas(static_cast<std::size_t>(number)))});
}

Detector detectorFor(const std::filesystem::path& file, Frames& frames, const VideoSettings& settings,
                     Progress& progress) {
    const auto range = frameRangeOf(frames, settings);
    return naming(file, [&] { return Detector(frames, range.first, range.second, settings, progress); });
}

Recording recordingOf(const std::filesystem::path& file, const Detector& detector) {
    return {
        .name = weakly_canonical(file).filename().string(), .format = "video", .understood = {detector.description()}};
}

} // namespace

Recording detectInVideo(const std::filesystem::path& file, const VideoSettings& settings, const ImportSettings& import,
                        Progress& progress) {
    Frames frames(file, import.fps);
    const Detector detector = detectorFor(file, frames, settings, progress);
    Recording recording = recordingOf(file, detector);
    FootageLink footage{.file = file, .fps = frames.fps()};
    Detector::Found found;
    progress.begin("Finding the animals");
    forEachFrame(frames, frameRangeOf(frames, settings).first, settings.to.value_or(infinity), recording.warnings,
                 progress, [&](const VideoFrame& frame) {
                     detector.find(frame.image, found);
                     for (const Body& body : found.bodies) footage.detections.push_back({frame.number, body.centre});
                     footage.toGround.push_back({1, 0, 0, 0, -1, 0, 0, 0, 1});
                 });
    recording.tracks.units = {"px", frames.fps() ? "s" : "frame"};
    recording.footage = std::make_shared<const FootageLink>(std::move(footage));
    return recording;
}

Recording trackVideo(const std::filesystem::path& file, const VideoSettings& settings, const ImportSettings& import,
                     Progress& progress) {
    Frames frames(file, import.fps);
    const Detector detector = detectorFor(file, frames, settings, progress);
    const BodySize size = detector.size();
    Collector collector(import, true, frames.fps().has_value());
    Recording& recording = collector.recording() = recordingOf(file, detector);
    CameraLog camera(detector.cameraMoves());
    Linker linker(4 / pi * size.area / size.width, size.width, settings.gap);
    HerdFlow flow(size);
    std::vector<Detection> detections;
    std::vector<std::uint32_t> ids;  // for each detection, when tracking
    std::vector<FlowSample> samples; // likewise, by flow
    Detector::Found found;
    progress.begin("Tracking " + recording.name);
    forEachFrame(frames, frameRangeOf(frames, settings).first, settings.to.value_or(infinity), recording.warnings,
                 progress, [&](const VideoFrame& frame) {
                     detector.find(frame.image, found, settings.flow);
                     const cv::Matx33d& toFirst = camera.add(frame, found.mask);
                     for (const FlowSample& sample :
                          settings.flow ? flow.next(found.likeness, found.mask) : std::vector<FlowSample>())
                         detections.push_back({frame.number, samples.emplace_back(sample).now});
                     std::vector<Vec2> points;
                     points.reserve(found.bodies.size());
                     for (const Body& body : found.bodies)
                         points.push_back(
                             mapped(toFirst, detections.emplace_back(Detection{frame.number, body.centre}).pixel));
                     std::ranges::copy(linker.link(points, frame.time), std::back_inserter(ids));
                 });
    if (camera.size() < 2) throw Error(file.string() + ": tracking needs at least two frames.");
    camera.settle(recording, file, frames, settings, import.scale);
    recording.timeSource = frames.timeSource();
    if (!frames.fps())
        recording.warnings.push_back({warning::timeInFrames,
                                      "Time is counted in frames. Give the frame rate (--fps) to have seconds.",
                                      "import.fps"});

    FootageLink footage = *recording.footage;
    std::vector<std::size_t> lengths(ids.size());
    for (const std::uint32_t id : ids) ++lengths[id];
    for (std::size_t d = 0; d < detections.size(); ++d) {
        const auto& [number, pixel] = detections[d];
        const auto index = static_cast<std::size_t>(number - camera.first());
        const std::string id = settings.flow ? "" : std::to_string(ids[d] + 1);
        Sighting row{.at = {.frame = static_cast<double>(number),
                            .time = camera.timeOf(index),
                            .position = footage.groundOf(number, pixel)},
                     .id = id};
        if (settings.flow) {
            const auto side = [&, frame = number, at = pixel](Vec2 step) {
                return footage.groundOf(frame, at + step) - row.at.position;
            };
            row.at.velocity = (row.at.position - footage.groundOf(number - 1, samples[d].before)) /
                              (row.at.time - camera.timeOf(index - 1));
            row.at.density = samples[d].density / std::abs(cross(side({1, 0}), side({0, 1})));
        }
        settings.flow || lengths[ids[d]] >= std::min(shortestTrack, camera.size())
            ? collector.add(row)
            : collector.leaveOut("a track of under three frames", row);
    }
    footage.detections = std::move(detections);
    recording.footage = std::make_shared<const FootageLink>(std::move(footage));
    const std::string unit = recording.tracks.units.length;
    if (collector.size() == 0)
        throw Error(
            file.string() +
            ": no animal could be followed from frame to frame. If the frames are not consecutive, use --detect-only.");
    return std::move(collector).finish(unit);
}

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
    const auto pixelOf = [&](std::size_t row) {
        return Vec2{tracks.position[row].x, flipped ? -tracks.position[row].y : tracks.position[row].y};
    };
    const std::int64_t first = tracks.frames[0].number - offset;
    const std::int64_t last = tracks.frames.back().number - offset;
    if (first < 0) throw Error(recording.name + ": it has frames before the first of video.file.");

    CameraLog camera(settings.camera == CameraKind::detect ? cameraMovesIn(frames, first, last)
                                                           : settings.camera == CameraKind::moving);
    const int radius = cvRound(settings.area ? std::sqrt(*settings.area) : frames.size().width / 50.0);
    progress.begin("Following the camera");
    forEachFrame(frames, first, infinity, recording.warnings, progress, [&](const VideoFrame& frame) {
        if (frame.number > last) return;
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
        for (std::size_t row = frame.begin; row < frame.end; ++row)
            tracks.position[row] = recording.footage->groundOf(frame.number, pixelOf(row));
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
