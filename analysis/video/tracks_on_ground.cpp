#include "analysis/video/tracks_on_ground.h"

#include "analysis/import/convert_units.h"
#include "analysis/import/merge.h"
#include "analysis/import/tables/collector.h"
#include "analysis/video/identities.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {
namespace {

constexpr double toleratedLoss = 0.2; // of the detections

double unlinkedShareOf(const Identities& identities) {
    return static_cast<double>(std::ranges::count(identities.ofDetection, false, &Identity::lasts)) /
           static_cast<double>(identities.ofDetection.size());
}

/// Whether they are pictures that do not follow each other.
bool areStills(const Tracking& tracking, const FootageSetting& footage) {
    if (!tracking.ofImages || footage.video.flow) return false;
    std::vector<std::size_t> sizes(tracking.recognised.size());
    for (const Recognised& one : tracking.recognised) ++sizes[one.piece];
    const auto unfollowed = static_cast<double>(std::ranges::count(sizes, 1U));
    const CameraPath& camera = tracking.camera;
    const bool losesGround = footage.video.camera == CameraKind::detect && 4 * camera.lost.size() > camera.times.size();
    // Photographs of one flight can share their ground, and yet be too far apart in time to follow an animal.
    const bool losesAnimals = !footage.import.fps && tracking.recognisesAnimals &&
                              unfollowed > toleratedLoss * static_cast<double>(sizes.size());
    return camera.times.size() < 2 || losesGround || losesAnimals;
}

/// Each frame keeps its own pixels.
CameraPath withoutMotion(const CameraPath& camera) {
    return {camera.firstFrame,
            camera.picture,
            camera.fps,
            camera.times,
            {camera.times.size(), {1, 0, 0, 0, 1, 0, 0, 0, 1}}};
}

Warning lossWarning(double share, bool kept) {
    return {"detections_unlinked",
            fmt::format("{} % of the detections could not be followed for three frames, and {}. The animals may move "
                        "over a body length between frames, or be too tightly packed. Their bodies can be measured "
                        "without tracks (analysis.orientation), and a packed herd's velocities by video.flow.",
                        rounded(100 * share, 2), kept ? "have no id or velocity" : "were left out"),
            "analysis.orientation"};
}

void sayWhatWasTracked(const Tracking& tracking, const VideoSettings& video, bool hasRate,
                       std::vector<std::string>& understood) {
    if (tracking.every > 1) understood.push_back(fmt::format("one frame in {} was tracked", tracking.every));
    if (video.flow) understood.emplace_back("velocities came from optical flow, without ids");
    if (video.from || video.to)
        understood.push_back("only the time " + timesInWords(video.from, video.to, hasRate ? "s" : "frame") +
                             " was tracked");
    if (!video.region.outline.empty()) understood.emplace_back("animals were sought only in a part of the picture");
}

void collectRows(const Tracking& tracking, const Identities& identities, const FootageLink& link,
                 std::optional<double> givenFps, bool stills, Collector& collector) {
    for (std::size_t d = 0; d < tracking.detections.size(); ++d) {
        const Detection& one = tracking.detections[d];
        Identity who{.isDog = !tracking.recognised.empty() && tracking.recognised[d].isDog};
        if (!identities.ofDetection.empty()) who = identities.ofDetection[d];
        const std::string id = who.id == 0 ? "" : std::to_string(who.id);
        SeenRow row{.at = {.frame = static_cast<double>(one.frame),
                           .time = tracking.camera.timeOf(one.frame, givenFps),
                           .position = link.groundOf(one.frame, one.pixel),
                           .body = link.groundOf(one)},
                    .id = id,
                    .role = who.isDog ? Role::dog : Role::sheep};
        if (!tracking.flow.empty()) {
            const auto side = [&](Vec2 step) { return link.groundOf(one.frame, one.pixel + step) - row.at.position; };
            row.at.velocity = (row.at.position - link.groundOf(one.frame - 1, tracking.flow[d].before)) /
                              (row.at.time - tracking.camera.timeOf(one.frame - 1, givenFps));
            row.at.density = tracking.flow[d].density / std::abs(cross(side({1, 0}), side({0, 1})));
        }
        // What a network recognises is an animal even if it cannot be followed, and still counts as a neighbour.
        if (!who.lasts && !stills && tracking.flow.empty() && !tracking.recognisesAnimals)
            collector.leaveOut("a track of under three frames", row);
        else
            collector.add(row);
    }
}

} // namespace

Recording tracksOnGround(const Tracking& tracking, const FootageSetting& footage) {
    const std::filesystem::path& file = footage.files[0];
    const bool stills = areStills(tracking, footage);
    if (!stills && tracking.camera.times.size() < 2)
        throw Error(file.string() + ": tracking needs at least two frames.");
    const std::optional<double> givenFps = footage.givenFps(tracking.camera);
    const bool hasRate = givenFps || tracking.camera.fps;
    Collector collector(footage.import, true, hasRate);
    Recording& recording = collector.recording() = {.name = weakly_canonical(file).filename().string(),
                                                    .format = "video",
                                                    .warnings = tracking.warnings,
                                                    .understood = {tracking.detector}};
    if (stills)
        recording.understood.emplace_back("the pictures do not follow each other, so they give bodies but no ids");
    else
        recording.understood[0] += tracking.camera.moves ? ", with a moving camera" : ", with a fixed camera";
    sayWhatWasTracked(tracking, footage.video, hasRate, recording.understood);

    FootageLink link = linkToGround(stills ? withoutMotion(tracking.camera) : tracking.camera, footage, recording);
    link.detections = tracking.detections;
    link.chosen = tracking.chosen;
    link.showsSheep = tracking.byBuiltInNetwork;
    const Identities identities = stills ? Identities() : identitiesOf(tracking, footage.video, link.fps);
    if (identities.guesses > 0)
        recording.understood.push_back(
            fmt::format("pieces of tracks were joined by a guess in {}, across which no velocity is taken",
                        counted(identities.guesses, "place")));
    link.coats = identities.coats;
    link.animalCount = footage.video.count;
    if (hasRate) recording.timeSource = givenFps ? "the frame rate that was given" : "the video's timestamps";
    recording.conventions.lacksFrameRate = !tracking.camera.fps;
    if (!stills && !hasRate)
        recording.warnings.push_back({warning::timeInFrames,
                                      "Time is counted in frames. Give the frame rate (--fps) to have seconds.",
                                      "import.fps"});
    if (unlinkedShareOf(identities) > toleratedLoss)
        recording.warnings.push_back(lossWarning(unlinkedShareOf(identities), tracking.recognisesAnimals));

    collectRows(tracking, identities, link, givenFps, stills, collector);
    if (collector.size() == 0)
        throw Error(
            file.string() +
            ": no animal could be followed from frame to frame. If the frames are not consecutive, use --detect-only.");
    recording.footage = std::make_shared<const FootageLink>(std::move(link));
    const std::string unit = recording.tracks.units.length;
    Recording tracked = std::move(collector).finish(unit);
    tracked.tracks.units.inFile.factor = {missing, missing}; // video.region is the one in pixels
    if (const auto metres = footage.import.animalLength) naming(file, [&] { scaleToAnimalLength(tracked, *metres); });
    const double usually =
        quantile(tracked.tracks.frames, [](const Frame& frame) { return static_cast<double>(frame.herdSize()); }, 0.5);
    if (footage.video.count && usually > 1.1 * *footage.video.count + 1)
        tracked.warnings.push_back(
            {"more_animals_than_given",
             fmt::format("The number of animals was given as {}, but about {} are found in each frame. "
                         "Either that number is too low, or other things are taken for animals.",
                         *footage.video.count, std::round(usually)),
             "video.count"});
    foundAt(tracked, file);
    return tracked;
}

} // namespace drover
