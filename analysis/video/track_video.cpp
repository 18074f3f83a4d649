#include "analysis/video/track_video.h"

#include "analysis/video/camera_log.h"
#include "analysis/video/flow.h"
#include "analysis/video/frame_walk.h"
#include "analysis/video/linker.h"
#include "analysis/video/survey.h"
#include "core/base/text_file.h"

#include <algorithm>

namespace drover {
namespace {

constexpr std::size_t shortestTrack = 3;

Detection detectionOf(std::int64_t frame, const Body& body) {
    return {frame, body.centre, BodyShape::along(body.length * direction(body.axis), body.width, false)};
}

std::vector<FrameBodies> bodiesOnGround(const Tracking& tracking) {
    const CameraPath& camera = tracking.camera;
    std::vector<FrameBodies> frames(camera.times.size());
    for (std::size_t f = 0; f < frames.size(); ++f) frames[f].time = camera.times[f];
    for (const Detection& one : tracking.detections) {
        const auto f = static_cast<std::size_t>(one.frame - camera.firstFrame);
        const auto placeOf = [&](Vec2 step) { return mapped(matrixOf(camera.toFirst[f]), one.pixel + step); };
        const Vec2 centre = placeOf({});
        const BodyShape shape = one.body.carried(placeOf({1, 0}) - centre, placeOf({0, 1}) - centre);
        frames[f].bodies.push_back({centre, 0, shape.width, shape.length, toRadians(shape.bearing)});
    }
    return frames;
}

std::vector<std::uint32_t> idsOf(std::span<const FrameBodies> frames, int longestGap) {
    std::vector<std::uint32_t> ids = linkBodies(frames, longestGap);
    std::vector<std::size_t> lengths(ids.size());
    for (const std::uint32_t id : ids) ++lengths[id];
    for (std::uint32_t& id : ids) id = lengths[id] >= std::min(shortestTrack, frames.size()) ? id + 1 : 0;
    return ids;
}

/// One pass through some footage: the frames, and what finds their animals.
struct Pass {
    Pass(const Files& footage, const VideoSettings& given, std::optional<double> givenFps, Progress& watched)
        : settings(given), progress(watched), frames(footage, givenFps),
          finder(naming(footage[0], [&] { return finderFor(frames, settings, progress); })) {}

    void walk(const std::string& activity, Warnings& warnings,
              const std::function<void(const VideoFrame&, const Found&)>& see) {
        Found found;
        progress.begin(activity);
        forEachFrame(frames, frameRangeOf(frames, settings), warnings, progress, [&](const VideoFrame& frame) {
            finder.detector->find(frame.image, found, settings.flow);
            see(frame, found);
        });
    }

    const VideoSettings& settings;
    Progress& progress;
    Frames frames;
    Finder finder;
};

} // namespace

Recording detectInVideo(const Files& footage, const VideoSettings& settings, std::optional<double> givenFps,
                        Progress& progress) {
    VideoSettings single = settings;
    single.flow = false;
    Pass pass(footage, single, givenFps, progress);
    Recording recording{.name = weakly_canonical(footage[0]).filename().string(),
                        .format = "video",
                        .understood = {pass.finder.description()}};
    FootageLink link{.files = footage,
                     .firstFrame = frameRangeOf(pass.frames, single).first,
                     .fps = givenFps ? givenFps : pass.frames.fps()};
    pass.walk("Finding the animals", recording.warnings, [&](const VideoFrame& frame, const Found& found) {
        for (const Body& body : found.bodies) link.detections.push_back(detectionOf(frame.number, body));
        link.toGround.push_back({1, 0, 0, 0, -1, 0, 0, 0, 1});
    });
    recording.tracks.units = {"px", link.fps ? "s" : "frame"};
    recording.footage = std::make_shared<const FootageLink>(std::move(link));
    return recording;
}

Tracking trackVideo(const Files& footage, const VideoSettings& settings, std::optional<double> givenFps,
                    Progress& progress) {
    Pass pass(footage, settings, givenFps, progress);
    const Detector& detector = *pass.finder.detector;
    Tracking tracking{.detector = detector.description(),
                      .chosen = detector.chosen(),
                      .recognisesAnimals = detector.recognisesAnimals(),
                      .ofImages = pass.frames.areStills()};
    tracking.chosen["video.camera"] = pass.finder.cameraMoves ? "moving" : "fixed";
    CameraLog camera(pass.frames, pass.finder.cameraMoves);
    std::optional<HerdFlow> flow;
    if (settings.flow) flow.emplace(detector.size());
    pass.walk("Tracking " + weakly_canonical(footage[0]).filename().string(), tracking.warnings,
              [&](const VideoFrame& frame, const Found& found) {
                  camera.add(frame, found.mask);
                  if (!flow) {
                      for (const Body& body : found.bodies)
                          tracking.detections.push_back(detectionOf(frame.number, body));
                      return;
                  }
                  for (const FlowSample& sample : flow->next(found.likeness, found.mask)) {
                      tracking.detections.push_back({frame.number, sample.now});
                      tracking.flow.push_back({sample.before, sample.density});
                  }
              });
    camera.level();
    tracking.camera = camera.path();
    if (!flow) tracking.ids = idsOf(bodiesOnGround(tracking), settings.gap);
    return tracking;
}

} // namespace drover
