#include "analysis/maps/paths.h"

#include "core/base/statistics.h"

#include <unordered_map>

namespace drover {

std::vector<AnimalPath> pathsIn(const Tracks& tracks, const Clip& clip, PathThinning thinning) {
    struct Open {
        std::size_t path = 0;
        std::size_t seen = 0;
    };
    const std::span<const Frame> frames = tracks.framesOf(clip);
    std::vector<double> intervals;
    for (std::size_t f = 1; f < frames.size(); ++f) intervals.push_back(frames[f].time - frames[f - 1].time);
    const double longestGap = 6.5 * median(intervals);
    std::vector<AnimalPath> paths;
    std::unordered_map<std::uint32_t, Open> open;
    for (const Frame& frame : frames) {
        for (std::size_t row = frame.begin; row < frame.end; ++row) {
            const std::uint32_t animal = tracks.animal[row];
            if (row < frame.herdEnd && animal % thinning.everyAnimal != 0) continue;
            const auto [own, isNew] = open.try_emplace(animal);
            const auto breaks = [&](const AnimalPath::Point& last) {
                const Vec2 step = tracks.position[row] - tracks.position[last.row];
                return !tracks.animals[animal].id.empty() &&
                       (frame.time - last.time > longestGap || shortest(step, tracks.period) != step);
            };
            if (isNew || breaks(paths[own->second.path].points.back())) {
                own->second = {paths.size()};
                paths.push_back({animal});
            }
            std::vector<AnimalPath::Point>& points = paths[own->second.path].points;
            if (const std::size_t before = own->second.seen++; before > 0 && (before - 1) % thinning.everyPoint != 0)
                points.pop_back();
            points.push_back({row, frame.time});
        }
    }
    return paths;
}

} // namespace drover
