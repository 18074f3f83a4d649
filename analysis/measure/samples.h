#pragma once

#include "analysis/measure/angle_sums.h"
#include "analysis/measure/crowding.h"
#include "analysis/measure/motion.h"
#include "analysis/measure/selection.h"
#include "core/base/error.h"

namespace drover {

/// An observation that has an angle and a density, and is fast enough.
struct Sample {
    std::uint32_t row = 0;
    std::uint32_t frame = 0; ///< index into Tracks::frames
    double angle = 0;        ///< radians from the reference, anticlockwise
    double density = 0;
    double speed = 0; ///< NaN for a body that has no velocity
    Vec2 heading;     ///< the angle as a unit vector; twice the angle, for an axis

    AngleSums sums() const { return {1, heading, angle, angle * angle}; }
};

/// Herd observations that gave no sample, each under the first cause that applies.
struct NotSampled {
    std::size_t noVelocity = 0; ///< or no bearing, if bodies are measured
    std::size_t filled = 0;
    std::size_t noReference = 0;
    std::size_t noDensity = 0;
    std::size_t tooSlow = 0;
    std::size_t notSelected = 0;

    void operator+=(const NotSampled& more) {
        *this = {noVelocity + more.noVelocity, filled + more.filled,   noReference + more.noReference,
                 noDensity + more.noDensity,   tooSlow + more.tooSlow, notSelected + more.notSelected};
    }
};

/// What is measured for every row of a recording, and the samples among them.
struct Measurements {
    Estimator estimator; ///< as it was really applied
    Selection selection;
    std::vector<Vec2> velocity;
    std::vector<Vec2>
        bearing; ///< empty unless bodies are measured: a unit vector for each, at twice the angle of an axis
    Crowding crowding;
    std::vector<Vec2> reference;   ///< for each frame, the sum of the herd's `pointing`; zero where there is none
    double medianSpeed = missing;  ///< of the herd's non-zero speeds
    std::vector<Sample> samples;   ///< in the order of the rows
    std::vector<AngleSums> angles; ///< for each frame, of its samples
    NotSampled notSampled;
    Warnings warnings;

    double slowest() const { return estimator.slowShare * medianSpeed; }
    bool ofBodies() const { return estimator.orientation == Orientation::body; }
    /// The vectors whose deviation is measured.
    const std::vector<Vec2>& pointing() const { return ofBodies() ? bearing : velocity; }
    /// The way that the herd points in a frame, as a unit vector; zero if it points no way.
    Vec2 forwardIn(std::size_t frame) const;
};

Measurements measureRows(const Tracks& tracks, const Estimator& estimator, Progress& progress,
                         const SelectionSettings& selection = {});

/// The last step of that: from the estimator, the selection, the velocities and the crowding, to the samples.
void takeSamples(const Tracks& tracks, Measurements& m, Progress& progress);

/// `missing` if there are no samples.
double densityQuantile(std::span<const Sample> samples, double fraction);

} // namespace drover
