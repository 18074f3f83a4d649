#pragma once

#include "core/tracks/tracks.h"

#include <optional>
#include <string>

namespace drover {

/// What a recording does to the truth.
struct RecordingFaults {
    double interval = 1;
    double jitter = 0;               ///< the standard deviation along each axis of an error that is new in every frame
    double lossChance = 0;           ///< that an animal that was seen is missing from the next frame
    double gapFrames = 1;            ///< the mean length of a gap
    double outlierVarianceShare = 0; ///< of the jitter's variance, that comes from a few points which are far off
    Vec2 rounding;                   ///< the grid that the positions lie on, if it is coarse enough to matter

    /// The share of the points that are far off.
    static constexpr double outlierRate = 0.05;

    /// The part of the jitter's variance that is the rounding's: h² / 12 for a grid of h, averaged over the two axes.
    double roundingVariance() const { return lengthSquared(rounding) / 24; }
    static RecordingFaults of(const Tracks& tracks);
    /// Without the gaps, which take a pass over every row.
    static RecordingFaults ofPositions(const Tracks& tracks);
    /// Such as "a jitter of 0.03 m, and gaps of 2 frames after 1 % of the points"; empty if there are none.
    std::string description(const Units& units) const;
};

/// Adds as much jitter as the positions lack, and rounds them.
void spoilPositions(Tracks& tracks, const RecordingFaults& faults);

/// `clean` with those of the faults that it lacks: a slower frame rate, jitter, rounding and gaps. Velocities that it
/// states stay as they are. None if it lacks none, or has no ids.
std::optional<Tracks> withFaults(const Tracks& clean, const RecordingFaults& faults);

} // namespace drover
