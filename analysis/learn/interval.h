#pragma once

#include "core/tracks/tracks.h"

#include <optional>

namespace drover {

/// What a change of velocity over some frames consists of.
struct IntervalTrial {
    std::int64_t frames = 1;
    double time = 0;
    std::size_t samples = 0;
    double jitterShare = 0;     ///< of its variance
    double straightShare = 0;   ///< of the moving animals that hardly change at all, as between interpolated points
    double smoothness = 0;      ///< its correlation with the next change, which is high in smoothed tracks
    double memory = 0;          ///< the correlation of the velocity with the next
    bool withinReports = false; ///< the tracks are interpolated between reports that are further apart than this

    bool isResolved() const {
        return jitterShare <= 0.35 && straightShare <= 0.1 && !withinReports && smoothness <= 0.45;
    }
};

struct IntervalChoice {
    IntervalTrial chosen;
    std::vector<IntervalTrial> tried;
    double jitter = 0;  ///< the standard deviation of a position's error along each axis
    std::string reason; ///< a clause
};

/// Half a second, or longer until the changes are neither jitter nor interpolation, or shorter for animals that have by
/// then turned. Throws Error if no animal is followed for long enough.
IntervalChoice chooseInterval(const Tracks& tracks, double jitter, std::optional<double> wanted);

} // namespace drover
