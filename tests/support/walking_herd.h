#pragma once

#include "core/tracks/tracks.h"

namespace drover::test {

/// Thirty made-up animals that walk east at ten frames a second, seen through the faults of a tracker. It is built
/// without Drover's simulator. Unless `slope` is set, the noise of a heading has nothing to do with density.
struct WalkingHerd {
    int trials = 8;
    int frames = 150;
    double radius = 2.7;    ///< m, the standard deviation of the starting places
    double spread = 20;     ///< degrees
    double slope = 0;       ///< degrees for each animal per m²
    double slowing = 0;     ///< the speed is 1 m/s over 1 + this × the density
    double differences = 0; ///< the standard deviation of the logarithm of each animal's own spread
    double edge = 0;        ///< degrees more spread for each metre from the herd's centre
    double bend = 0;        ///< degrees, by which the ground turns all paths alike
    int contrary = 0;       ///< so many walk west, from further east

    double jitter = 0;    ///< m
    double swapReach = 0; ///< m, within which two ids swap once in five seconds
    double tilt = 0;      ///< degrees, of a camera that is 12 m up
    int doubled = 0;      ///< so many are detected twice, the second time 5 cm off in each frame
    std::int64_t seed = 1;

    Tracks tracks() const;
};

} // namespace drover::test
