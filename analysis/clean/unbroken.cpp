#include "analysis/clean/unbroken.h"

#include "analysis/clean/path_steps.h"
#include "analysis/clean/paths.h"

#include <map>
#include <utility>

namespace drover {

namespace {

constexpr double mostFramesLost = 5;

/// Where the animal would be at `time` if it went straight on.
Vec2 expectedAt(const Path& path, double time, Vec2 period) {
    const Observation& last = path.points.back();
    if (path.points.size() < 2) return last.position;
    const Observation& before = path.points[path.points.size() - 2];
    return last.position +
           (time - last.time) / (last.time - before.time) * shortest(last.position - before.position, period);
}

/// The distance from the first point of a path to the nearest other animal in that frame.
double roomAround(const Observation& start, const Tracks& tracks) {
    const Frame& frame = *tracks.findFrame(tracks.clips[start.clip], static_cast<std::int64_t>(start.frame));
    double room = infinity;
    for (std::size_t row = frame.begin; row < frame.end; ++row)
        if (tracks.animal[row] != start.animal)
            room = std::min(room, length(shortest(tracks.position[row] - start.position, tracks.period)));
    return room;
}

/// Hands each path that begins late to the one that it continues. The paths are in the order of their starts.
std::size_t joinPieces(std::vector<Path>& paths, const Tracks& tracks, double interval, double topSpeed) {
    std::multimap<std::pair<std::uint32_t, double>, std::size_t> ends; // by clip and time
    std::size_t joins = 0;
    for (std::size_t p = 0; p < paths.size(); ++p) {
        if (!paths[p].isIdentified()) continue;
        const Observation start = paths[p].points.front();
        const auto first = ends.lower_bound({start.clip, start.time - (mostFramesLost + 0.5) * interval});
        const auto last = ends.lower_bound({start.clip, start.time});
        auto best = last;
        double least = first == last ? 0 : roomAround(start, tracks) / 2;
        for (auto end = first; end != last; ++end) {
            const Path& earlier = paths[end->second];
            const double miss =
                length(shortest(expectedAt(earlier, start.time, tracks.period) - start.position, tracks.period));
            if (earlier.animal.role != paths[p].animal.role ||
                miss >= std::min(least, topSpeed * (start.time - end->first.second)))
                continue;
            best = end;
            least = miss;
        }
        std::size_t owner = p;
        if (best != last) {
            owner = best->second;
            ends.erase(best);
            std::ranges::copy(std::exchange(paths[p].points, {}), std::back_inserter(paths[owner].points));
            ++joins;
        }
        ends.emplace(std::pair{start.clip, paths[owner].points.back().time}, owner);
    }
    return joins;
}

} // namespace

std::optional<Tracks> unbroken(const Tracks& tracks) {
    if (!tracks.hasIdentities) return std::nullopt;
    const double interval = cadenceOf(tracks).interval;
    const double topSpeed =
        usualOf(stepsOf(tracks), 0.9, [&](const Step& step) { return distanceOf(step, tracks) / step.duration; });
    std::vector<Path> paths = pathsOf(tracks);
    const std::size_t joins = joinPieces(paths, tracks, interval, topSpeed);
    const double longest =
        std::clamp(tracks.units.timeInFrames() ? 0.0 : 1.0, mostFramesLost * interval, 20 * interval);
    if (fillGaps(paths, longest, tracks) + joins == 0) return std::nullopt;
    Tracks mended = builderOf(paths, tracks).build().tracks;
    mended.units = tracks.units;
    mended.period = tracks.period;
    mended.simulated = tracks.simulated;
    return mended;
}

} // namespace drover
