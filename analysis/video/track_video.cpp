#include "analysis/video/track_video.h"

#include "analysis/video/camera_log.h"
#include "analysis/video/coats.h"
#include "analysis/video/flow.h"
#include "analysis/video/frame_step.h"
#include "analysis/video/frame_walk.h"
#include "analysis/video/frozen_frames.h"
#include "analysis/video/identities.h"
#include "analysis/video/linker.h"
#include "analysis/video/survey.h"
#include "core/base/text_file.h"

#include <algorithm>
#include <chrono>

namespace drover {
namespace {

Detection detectionOf(std::int64_t frame, const Body& body) {
    return {frame, body.centre, BodyShape::along(body.length * direction(body.axis), body.width, false)};
}

/// Gives each detection its piece.
void link(Tracking& tracking) {
    std::vector<FrameBodies> frames;
    const std::vector<Detection> still = heldStill(tracking);
    for (std::size_t d = 0; d < still.size(); ++d) {
        const auto& [frame, centre, shape] = still[d];
        // Every piece ends where frames show nothing.
        if (d > 0 && frame > still[d - 1].frame + tracking.every)
            frames.push_back({tracking.camera.timeOf(frame - tracking.every, {})});
        if (d == 0 || frame != still[d - 1].frame) frames.push_back({tracking.camera.timeOf(frame, {})});
        frames.back().bodies.push_back(
            {centre, 0, shape.width, shape.length, toRadians(shape.bearing), 1, tracking.recognised[d].isDog});
    }
    const std::vector<std::uint32_t> pieces = linkBodies(frames);
    for (std::size_t d = 0; d < pieces.size(); ++d) tracking.recognised[d].piece = pieces[d];
}

/// Shows the tracks so far every second, or more seldom once that would take over a twentieth of the time.
class Glimpses {
public:
    explicit Glimpses(const TrackingWatcher& watcher) : watcher_(watcher) {}

    void offer(const Tracking& tracking, const CameraLog& camera) {
        const auto start = std::chrono::steady_clock::now();
        if (!watcher_ || start < next_) return;
        Tracking soFar = tracking;
        soFar.camera = camera.path();
        link(soFar);
        watcher_(std::move(soFar));
        next_ = start + std::max<std::chrono::steady_clock::duration>(std::chrono::seconds(1),
                                                                      20 * (std::chrono::steady_clock::now() - start));
    }

private:
    const TrackingWatcher& watcher_;
    std::chrono::steady_clock::time_point next_;
};

/// One pass through some footage: the frames, and what finds their animals.
struct Pass {
    Pass(const Files& footage, const VideoSettings& given, std::optional<double> givenFps, Progress& watched)
        : settings(given), progress(watched), frames(footage, givenFps),
          finder(naming(footage[0], [&] { return finderFor(frames, settings, progress); })) {}

    void walk(const std::string& activity, std::int64_t every, Warnings& warnings,
              const std::function<void(const VideoFrame&, const Found&)>& see) {
        Found found;
        append(warnings, finder.warnings);
        progress.begin(activity);
        forEachFrame(frames, frameRangeOf(frames, settings), every, warnings, progress, [&](const VideoFrame& frame) {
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
    pass.walk("Finding the animals", 1, recording.warnings, [&](const VideoFrame& frame, const Found& found) {
        for (const Body& body : found.bodies) link.detections.push_back(detectionOf(frame.number, body));
        link.toGround.push_back({1, 0, 0, 0, -1, 0, 0, 0, 1});
    });
    recording.tracks.units = {"px", link.fps ? "s" : "frame"};
    recording.footage = std::make_shared<const FootageLink>(std::move(link));
    return recording;
}

Tracking trackVideo(const Files& footage, const VideoSettings& settings, std::optional<double> givenFps,
                    Progress& progress, const TrackingWatcher& watcher) {
    Pass pass(footage, settings, givenFps, progress);
    Detector& detector = *pass.finder.detector;
    Tracking tracking{.detector = detector.description(),
                      .chosen = detector.chosen(),
                      .recognisesAnimals = detector.recognisesAnimals(),
                      .byBuiltInNetwork = detector.isBuiltIn(),
                      .ofImages = pass.frames.areStills()};
    const auto range = frameRangeOf(pass.frames, settings);
    if (!settings.flow)
        tracking.every = settings.every ? *settings.every : frameStepFor(pass.frames, range, pass.finder, progress);
    if (!settings.every && tracking.every > 1) detector.hurry();
    tracking.chosen["video.every"] = std::to_string(tracking.every);
    tracking.chosen["video.camera"] = pass.finder.cameraMoves ? "moving" : "fixed";
    CameraLog camera(pass.frames, pass.finder.cameraMoves);
    std::optional<HerdFlow> flow;
    if (settings.flow) flow.emplace(detector.size());
    Glimpses glimpses(watcher);
    const auto see = [&](const VideoFrame& frame, const Found& found) {
        camera.add(frame, found.mask);
        if (flow) {
            for (const FlowSample& sample : flow->next(found.likeness, found.mask)) {
                tracking.detections.push_back({frame.number, sample.now});
                tracking.flow.push_back({sample.before, sample.density});
            }
            return;
        }
        const std::vector<Coat> coats = coatsIn(frame.image, found.bodies);
        for (std::size_t b = 0; b < coats.size(); ++b) {
            tracking.detections.push_back(detectionOf(frame.number, found.bodies[b]));
            tracking.recognised.push_back({0, coats[b], found.bodies[b].isDog});
        }
        glimpses.offer(tracking, camera);
    };
    pass.walk("Tracking " + weakly_canonical(footage[0]).filename().string(), tracking.every, tracking.warnings, see);
    if (const std::int64_t seen = std::ssize(camera.path().times);
        seen > 0 && range.first + seen + tracking.every > range.second + 1)
        camera.holdUpTo(range.second);
    camera.level();
    tracking.camera = camera.path();
    if (flow) return tracking;
    if (!tracking.ofImages) dropFrozenFrames(tracking);
    link(tracking);
    return tracking;
}

} // namespace drover
