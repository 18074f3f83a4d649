#include "analysis/video/identities.h"

#include "analysis/clean/joins.h"
#include "core/sim/estimator.h"

#include <algorithm>

namespace drover {
namespace {

constexpr std::size_t shortestTrack = 3;

bool isMostlyADog(const Fragment& track, const Tracking& tracking) {
    return 2 * std::ranges::count_if(track.sights,
                                     [&](const Sight& sight) { return tracking.recognised[sight.tag].isDog; }) >
           std::ssize(track.sights);
}

/// Its times count frames of the footage.
Fragments fragmentsOf(const Tracking& tracking) {
    const CameraPath& camera = tracking.camera;
    Fragments clip;
    for (std::int64_t frame = 0; frame < std::ssize(camera.times); frame += tracking.every)
        clip.times.push_back(static_cast<double>(frame));
    const std::vector<Detection> still = heldStill(tracking);
    for (std::uint32_t d = 0; d < tracking.recognised.size(); ++d) {
        const auto& [frame, pixel, body] = tracking.detections[d];
        const Recognised& own = tracking.recognised[d];
        const double fromEdge = std::min({pixel.x, pixel.y, camera.picture.x - pixel.x, camera.picture.y - pixel.y});
        clip.tracks.resize(std::max<std::size_t>(clip.tracks.size(), own.piece + 1));
        clip.tracks[own.piece].sights.push_back(
            {static_cast<std::uint32_t>((frame - camera.firstFrame) / tracking.every), d, still[d].pixel, still[d].body,
             own.coat, fromEdge < 1.5 * body.length});
    }
    std::erase_if(clip.tracks, [](const Fragment& track) { return track.sights.empty(); });
    for (Fragment& track : clip.tracks) track.kind = isMostlyADog(track, tracking) ? 1 : 0;
    return clip;
}

} // namespace

std::vector<Detection> heldStill(const Tracking& tracking) {
    const FootageLink toFirst{.firstFrame = tracking.camera.firstFrame, .toGround = tracking.camera.toFirst};
    std::vector<Detection> still = tracking.detections;
    for (Detection& one : still) one = {one.frame, toFirst.groundOf(one.frame, one.pixel), toFirst.groundOf(one)};
    return still;
}

std::int64_t reachOfAVelocity(std::optional<double> fps) {
    return fps ? std::max<std::int64_t>(1, std::llrint(std::round(1e6 * Estimator().window * *fps / 2) / 1e6)) : 2;
}

Identities identitiesOf(const Tracking& tracking, const VideoSettings& settings, std::optional<double> fps) {
    Fragments clip = fragmentsOf(tracking);
    joinFragments(clip,
                  {settings.gap ? static_cast<double>(*settings.gap + tracking.every) : infinity, settings.count});
    const std::int64_t reach = (reachOfAVelocity(fps) + tracking.every - 1) / tracking.every;
    Identities identities;
    identities.ofDetection.reserve(tracking.recognised.size());
    for (const Recognised& one : tracking.recognised) identities.ofDetection.push_back({0, one.isDog});
    std::uint32_t id = 0;
    for (const Fragment& track : clip.tracks) {
        if (track.sights.size() < std::min(shortestTrack, clip.times.size())) continue;
        Coat& coat = identities.coats[std::to_string(++id)];
        std::int64_t unnamedTo = -1;
        std::int64_t last = 0;
        for (const Sight& sight : track.sights) {
            if (sight.followsAGuess) {
                ++identities.guesses;
                unnamedTo = last + reach;
            }
            last = sight.frame;
            identities.ofDetection[sight.tag] = {last > unnamedTo ? id : 0, track.kind == 1, true};
            for (std::size_t c = 0; c < coat.size(); ++c)
                coat[c] += sight.coat[c] / static_cast<float>(track.sights.size());
        }
    }
    return identities;
}

} // namespace drover
