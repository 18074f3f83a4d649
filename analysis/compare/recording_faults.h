#pragma once

#include "core/tracks/tracks.h"

#include <string>

namespace drover {

/// What a recording does to the truth.
struct RecordingFaults {
    double interval = 1;
    double jitter = 0;     ///< the standard deviation of a position's error along each axis
    double lossChance = 0; ///< that an animal that was seen is missing from the next frame
    double gapFrames = 1;  ///< the mean length of a gap

    /// The jitter comes from third differences, which smooth motion hardly enters.
    static RecordingFaults of(const Tracks& tracks);
    std::string description(const Units& units) const;
};

/// `clean` at that frame rate, with those gaps and with as much jitter as it lacks, and without velocities.
Tracks withFaults(const Tracks& clean, const RecordingFaults& faults);

} // namespace drover
