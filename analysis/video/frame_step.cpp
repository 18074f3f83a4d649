#include "analysis/video/frame_step.h"

#include "analysis/video/detectors/conviction.h"
#include "analysis/video/ground_motion.h"
#include "analysis/video/identities.h"
#include "core/base/statistics.h"

#include <algorithm>

namespace drover {
namespace {

constexpr double pixelsOfALongVideo = 3e8; // five seconds of 1080p at 30 frames a second
constexpr std::int64_t fewestFramesKept = 25;
constexpr std::int64_t framesBetweenSamples = 300;
// In body lengths from one tracked frame to the next. Beyond these, neighbours are taken for each other.
constexpr double longestOwnStep = 0.4; // against the herd
constexpr double longestHerdStep = 1;

/// How far the brisker animals go from one frame to the other, as a share of what can be followed. NaN if there are
/// none.
double strainBetween(Frames& frames, std::int64_t first, std::int64_t second, const Finder& finder) {
    std::array<Found, 2> found;
    GroundMotion ground;
    cv::Matx33d toFirst = cv::Matx33d::eye();
    for (std::size_t i = 0; i < found.size(); ++i) {
        VideoFrame frame;
        frames.seek(i == 0 ? first : second);
        if (!frames.next(frame)) return missing;
        finder.detector->find(frame.image, found[i], false);
        if (found[i].bodies.empty()) return missing;
        if (finder.cameraMoves) toFirst = ground.follow(frame.image, found[i].mask);
    }
    std::vector<Vec2> places(found[0].bodies.size());
    std::ranges::transform(found[0].bodies, places.begin(), &Body::centre);
    for (Body& body : found[1].bodies) body.centre = mapped(toFirst, body.centre);
    const auto stepFrom = [&](Vec2 place) {
        return std::ranges::min(found[1].bodies, {}, [&](const Body& body) { return length(body.centre - place); })
                   .centre -
               place;
    };
    Vec2 shift = commonShift(places, found[1].bodies, 3);
    shift += Vec2{quantile(
                      places, [&](Vec2 place) { return stepFrom(place + shift).x; }, 0.5),
                  quantile(places, [&](Vec2 place) { return stepFrom(place + shift).y; }, 0.5)};
    const double own = quantile(places, [&](Vec2 place) { return length(stepFrom(place + shift)); }, 0.8);
    return std::max(own / longestOwnStep, length(shift) / longestHerdStep) /
           quantile(found[0].bodies, &Body::length, 0.5);
}

} // namespace

std::int64_t frameStepFor(Frames& frames, std::pair<std::int64_t, std::int64_t> range, const Finder& finder,
                          Progress& progress) {
    const std::int64_t count = range.second + 1 - range.first;
    if (!finder.detector->recognisesAnimals() || !frames.fps() ||
        static_cast<double>(count) * frames.size().area() < pixelsOfALongVideo)
        return 1;
    const std::int64_t reach = reachOfAVelocity(frames.fps()); // which the step must divide
    if (reach < 2 || count <= reach) return 1;
    const std::int64_t samples = std::clamp<std::int64_t>(count / framesBetweenSamples, 1, 10);
    std::vector<double> strains;
    for (std::int64_t s = 0; s < samples; ++s) {
        progress.check();
        const std::int64_t first = range.first + (count - reach) * (2 * s + 1) / (2 * samples);
        strains.push_back(strainBetween(frames, first, first + reach, finder));
    }
    const double strain = std::fmax(quantile(strains, 0.9), 0);
    for (std::int64_t step = std::min(reach, count / fewestFramesKept); step > 1; --step)
        if (reach % step == 0 && strain * static_cast<double>(step) <= static_cast<double>(reach)) return step;
    return 1;
}

} // namespace drover
