#include "analysis/video/track_video.h"

#include "analysis/import/tables/collector.h"
#include "analysis/video/camera_log.h"
#include "analysis/video/flow.h"
#include "analysis/video/frame_walk.h"
#include "analysis/video/linker.h"
#include "analysis/video/position_linker.h"
#include "analysis/video/survey.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace drover {
namespace {

constexpr std::size_t shortestTrack = 3;
constexpr double toleratedLoss = 0.2; // of the detections

Detection detectionOf(std::int64_t frame, const Body& body) {
    return {frame, body.centre, BodyShape::along(body.length * direction(body.axis), body.width, false)};
}

/// One pass through some footage: the frames, what finds their animals, and where the camera was.
class Pass {
public:
    Pass(const std::filesystem::path& file, const VideoSettings& settings, const ImportSettings& import,
         Progress& progress)
        : file_(file), settings_(settings), import_(import), progress_(progress), frames_(file, import.fps),
          finder_(naming(file, [&] { return finderFor(frames_, settings, progress); })),
          camera_(finder_.cameraMoves, settings), collector_(import, true, frames_.fps().has_value()) {
        collector_.recording() = {.name = weakly_canonical(file).filename().string(),
                                  .format = "video",
                                  .understood = {finder_.description()}};
    }

    Recording detect() && {
        FootageLink footage{.file = file_, .firstFrame = frameRangeOf(frames_, settings_).first, .fps = frames_.fps()};
        walk("Finding the animals", [&](const VideoFrame& frame, const Found& found) {
            for (const Body& body : found.bodies) footage.detections.push_back(detectionOf(frame.number, body));
            footage.toGround.push_back({1, 0, 0, 0, -1, 0, 0, 0, 1});
        });
        Recording& recording = collector_.recording();
        recording.tracks.units = {"px", frames_.fps() ? "s" : "frame"};
        recording.footage = std::make_shared<const FootageLink>(std::move(footage));
        return std::move(recording);
    }

    Recording track() && {
        walk("Tracking " + collector_.recording().name, [&](const VideoFrame& frame, const Found& found) {
            camera_.add(frame, found.mask);
            for (const Body& body : found.bodies) detections_.push_back(detectionOf(frame.number, body));
        });
        levelTheGround();
        const std::vector<std::string> ids = idsOf(bodiesOnGround());
        const auto unlinked = static_cast<double>(std::ranges::count(ids, "")) / static_cast<double>(ids.size());
        const bool losesGround = settings_.camera == CameraKind::detect && settings_.linking == Linking::bodies &&
                                 camera_.lostShare() > 0.25;
        // Photographs of one flight can share their ground, and yet be too far apart in time to follow an animal.
        const bool losesAnimals = !frames_.fps() && finder_.detector->recognisesAnimals() && unlinked > toleratedLoss;
        const bool stills = frames_.areStills() && (camera_.size() < 2 || losesGround || losesAnimals);
        if (stills) takeAsStills();
        settle(!stills);
        // What a network recognises is an animal even if it cannot be followed, and still counts as a neighbour.
        const bool keepsAll = stills || finder_.detector->recognisesAnimals();
        if (!stills && unlinked > toleratedLoss) warnOfLoss(unlinked, keepsAll);
        for (std::size_t d = 0; d < detections_.size(); ++d) {
            Sighting row = sightingOf(detections_[d]);
            if (!stills) row.id = ids[d];
            keepsAll || !ids[d].empty() ? collector_.add(row) : collector_.leaveOut(shortTrackCause, row);
        }
        return std::move(*this).finish();
    }

    Recording followFlow() && {
        HerdFlow flow(finder_.detector->size());
        std::vector<FlowSample> samples;
        walk("Tracking " + collector_.recording().name, [&](const VideoFrame& frame, const Found& found) {
            camera_.add(frame, found.mask);
            for (const FlowSample& sample : flow.next(found.likeness, found.mask))
                detections_.push_back({frame.number, samples.emplace_back(sample).now});
        });
        levelTheGround();
        settle(true);
        const FootageLink& footage = *collector_.recording().footage;
        for (std::size_t d = 0; d < detections_.size(); ++d) {
            const Detection& one = detections_[d];
            Sighting row = sightingOf(one);
            const auto side = [&](Vec2 step) {
                return footage.groundOf(one.frame, one.pixel + step) - row.at.position;
            };
            row.at.velocity = (row.at.position - footage.groundOf(one.frame - 1, samples[d].before)) /
                              (row.at.time - timeOf(one.frame - 1));
            row.at.density = samples[d].density / std::abs(cross(side({1, 0}), side({0, 1})));
            collector_.add(row);
        }
        return std::move(*this).finish();
    }

private:
    void walk(const std::string& activity, const std::function<void(const VideoFrame&, const Found&)>& see) {
        Found found;
        progress_.begin(activity);
        forEachFrame(frames_, frameRangeOf(frames_, settings_), collector_.recording().warnings, progress_,
                     [&](const VideoFrame& frame) {
                         finder_.detector->find(frame.image, found, settings_.flow);
                         see(frame, found);
                     });
    }

    void levelTheGround() {
        if (settings_.linking == Linking::bodies) camera_.level(frames_.size());
    }

    std::vector<FrameBodies> bodiesOnGround() const {
        std::vector<FrameBodies> frames(camera_.size());
        for (std::size_t f = 0; f < frames.size(); ++f) frames[f].time = camera_.timeOf(f);
        for (const Detection& one : detections_) {
            const auto f = static_cast<std::size_t>(one.frame - camera_.first());
            const auto placeOf = [&](Vec2 step) { return mapped(camera_.toFirst(f), one.pixel + step); };
            const Vec2 centre = placeOf({});
            const BodyShape shape = one.body.carried(placeOf({1, 0}) - centre, placeOf({0, 1}) - centre);
            frames[f].bodies.push_back({centre, 0, shape.width, shape.length, toRadians(shape.bearing)});
        }
        return frames;
    }

    /// For each detection; empty in a track that is too short to trust.
    std::vector<std::string> idsOf(std::span<const FrameBodies> frames) const {
        std::vector<std::uint32_t> numbers;
        if (settings_.linking == Linking::bodies) {
            numbers = linkBodies(frames, settings_.gap);
        } else {
            const BodySize size = finder_.detector->size();
            PositionLinker linker(4 / pi * size.area / size.width, size.width, settings_.gap);
            for (const FrameBodies& frame : frames) {
                std::vector<Vec2> points(frame.bodies.size());
                std::ranges::transform(frame.bodies, points.begin(), &Body::centre);
                std::ranges::copy(linker.link(points, frame.time), std::back_inserter(numbers));
            }
        }
        std::vector<std::size_t> lengths(numbers.size());
        for (const std::uint32_t number : numbers) ++lengths[number];
        std::vector<std::string> ids(numbers.size());
        std::ranges::transform(numbers, ids.begin(), [&](std::uint32_t number) {
            return lengths[number] >= std::min(shortestTrack, frames.size()) ? std::to_string(number + 1) : "";
        });
        return ids;
    }

    void takeAsStills() {
        camera_.forgetMotion();
        collector_.recording().understood = {finder_.detector->description(),
                                             "the pictures do not follow each other, so they give bodies but no ids"};
    }

    void warnOfLoss(double share, bool kept) {
        collector_.recording().warnings.push_back(
            {"detections_unlinked",
             fmt::format("{} % of the detections could not be followed for three frames, and {}. The animals may move "
                         "over a body length "
                         "between frames, or be too tightly packed. Their bodies can be measured without tracks "
                         "(analysis.orientation), and a "
                         "packed herd's velocities by video.flow.",
                         rounded(100 * share, 2), kept ? "have no id or velocity" : "were left out"),
             "analysis.orientation"});
    }

    void settle(bool needsTime) {
        if (needsTime && camera_.size() < 2) throw Error(file_.string() + ": tracking needs at least two frames.");
        Recording& recording = collector_.recording();
        camera_.settle(recording, file_, frames_, settings_, import_.scale);
        FootageLink footage = *recording.footage;
        footage.chosen = finder_.detector->chosen();
        footage.chosen["video.camera"] = finder_.cameraMoves ? "moving" : "fixed";
        footage.showsSheep = finder_.detector->recognisesAnimals() && settings_.model.empty();
        recording.footage = std::make_shared<const FootageLink>(std::move(footage));
        recording.timeSource = frames_.timeSource();
        if (needsTime && !frames_.fps())
            recording.warnings.push_back({warning::timeInFrames,
                                          "Time is counted in frames. Give the frame rate (--fps) to have seconds.",
                                          "import.fps"});
    }

    double timeOf(std::int64_t frame) const {
        return camera_.timeOf(static_cast<std::size_t>(frame - camera_.first()));
    }

    Sighting sightingOf(const Detection& one) {
        const FootageLink& footage = *collector_.recording().footage;
        return {.at = {.frame = static_cast<double>(one.frame),
                       .time = timeOf(one.frame),
                       .position = footage.groundOf(one.frame, one.pixel),
                       .body = footage.groundOf(one)}};
    }

    Recording finish() && {
        if (collector_.size() == 0)
            throw Error(file_.string() + ": no animal could be followed from frame to frame. If the frames are not "
                                         "consecutive, use --detect-only.");
        Recording& recording = collector_.recording();
        FootageLink footage = *recording.footage;
        footage.detections = std::move(detections_);
        recording.footage = std::make_shared<const FootageLink>(std::move(footage));
        const std::string unit = recording.tracks.units.length;
        Recording tracked = std::move(collector_).finish(unit);
        tracked.tracks.units.inFile.factor = {missing, missing}; // video.region is the one in pixels
        return tracked;
    }

    const std::filesystem::path& file_;
    const VideoSettings& settings_;
    const ImportSettings& import_;
    Progress& progress_;
    Frames frames_;
    Finder finder_;
    CameraLog camera_;
    Collector collector_;
    std::vector<Detection> detections_;
};

} // namespace

Recording detectInVideo(const std::filesystem::path& file, const VideoSettings& settings, const ImportSettings& import,
                        Progress& progress) {
    VideoSettings single = settings;
    single.flow = false;
    return Pass(file, single, import, progress).detect();
}

Recording trackVideo(const std::filesystem::path& file, const VideoSettings& settings, const ImportSettings& import,
                     Progress& progress) {
    Pass pass(file, settings, import, progress);
    return settings.flow ? std::move(pass).followFlow() : std::move(pass).track();
}

} // namespace drover
