#pragma once

#include "core/tracks/tracks_builder.h"

#include <functional>
#include <span>
#include <vector>

namespace drover {

/// One animal in one clip, in the order of time. All the rows of a clip that have no id share one, which is no path.
struct Path {
    std::uint32_t clip = 0;
    Animal animal;
    std::vector<Observation> points; ///< each has its frame and its time

    bool isIdentified() const { return !animal.id.empty(); }
};

std::vector<Path> pathsOf(const Tracks& tracks);
/// A builder that holds `paths`, whose clips are those of `tracks`.
TracksBuilder builderOf(const std::vector<Path>& paths, const Tracks& tracks);

/// A move of one animal from one observation to its next.
struct Step {
    std::uint32_t fromRow = 0;
    std::uint32_t toRow = 0;
    std::uint32_t toFrame = 0;
    float duration = 0;
};

/// In the order of the frames.
std::vector<Step> stepsOf(const Tracks& tracks);
inline double distanceOf(const Step& step, const Tracks& tracks) {
    return length(shortest(tracks.position[step.toRow] - tracks.position[step.fromRow], tracks.period));
}
/// A quantile of `valueOf(step)` over a sample of the steps for which it is positive; NaN if there are none.
double usualOf(std::span<const Step> steps, double fraction, const std::function<double(const Step&)>& valueOf);

} // namespace drover
