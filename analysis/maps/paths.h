#pragma once

#include "core/tracks/tracks.h"

namespace drover {

/// A stretch of one animal's way, which can be drawn as a line.
struct AnimalPath {
    struct Point {
        std::size_t row = 0;
        double time = 0;
    };

    std::uint32_t animal = 0;
    std::vector<Point> points;
};

/// How much of a large herd's ways to keep. Dogs are never left out.
struct PathThinning {
    std::size_t everyAnimal = 1;
    std::size_t everyPoint = 1; ///< the last of a path is kept too
};

/// A path ends where its animal was lost for over five frames, or crosses a periodic edge.
std::vector<AnimalPath> pathsIn(const Tracks& tracks, const Clip& clip, PathThinning thinning = {});

} // namespace drover
