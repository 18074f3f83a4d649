#include "analysis/clean/paths.h"

#include "core/base/statistics.h"

#include <utility>

namespace drover {

std::vector<Path> pathsOf(const Tracks& tracks) {
    std::vector<Path> paths;
    std::vector<std::size_t> latest(tracks.animals.size(), SIZE_MAX);
    for (const Frame& frame : tracks.frames) {
        for (std::size_t row = frame.begin; row < frame.end; ++row) {
            std::size_t& path = latest[tracks.animal[row]];
            if (path == SIZE_MAX || paths[path].clip != frame.clip) {
                path = paths.size();
                paths.push_back({frame.clip, tracks.animals[tracks.animal[row]], {}});
            }
            paths[path].points.push_back(observationOf(tracks, frame, row));
        }
    }
    return paths;
}

TracksBuilder builderOf(const std::vector<Path>& paths, const Tracks& tracks) {
    TracksBuilder builder;
    for (const Path& path : paths) {
        const Clip& clip = tracks.clips[path.clip];
        const std::uint32_t clipIndex = builder.clip(tracks.trials[clip.trial], clip.name);
        const std::uint32_t animal = builder.animal(path.animal.id, path.animal.role);
        for (Observation point : path.points) {
            point.clip = clipIndex;
            point.animal = animal;
            builder.add(point);
        }
    }
    return builder;
}

std::vector<Step> stepsOf(const Tracks& tracks) {
    struct Seen {
        std::uint32_t row = 0;
        std::uint32_t frame = UINT32_MAX;
    };
    std::vector<Seen> latest(tracks.animals.size());
    std::vector<Step> steps;
    steps.reserve(tracks.hasIdentities ? tracks.position.size() : 0);
    for (std::uint32_t f = 0; f < tracks.frames.size(); ++f) {
        const Frame& frame = tracks.frames[f];
        for (auto row = static_cast<std::uint32_t>(frame.begin); row < frame.end; ++row) {
            const Seen before = std::exchange(latest[tracks.animal[row]], {row, f});
            if (before.frame == UINT32_MAX || tracks.frames[before.frame].clip != frame.clip ||
                tracks.animals[tracks.animal[row]].id.empty())
                continue;
            steps.push_back({before.row, row, f, static_cast<float>(frame.time - tracks.frames[before.frame].time)});
        }
    }
    return steps;
}

double usualOf(std::span<const Step> steps, double fraction, const std::function<double(const Step&)>& valueOf) {
    std::vector<double> values;
    for (std::size_t i = 0; i < steps.size(); i += steps.size() / 200'003 + 1)
        if (const double value = valueOf(steps[i]); value > 0) values.push_back(value);
    return quantile(values, fraction);
}

} // namespace drover
