#pragma once

#include "analysis/law/analysis.h"

#include <array>

namespace drover {

/// The 1-Wasserstein distance between two sorted samples, ∫ |F(x) − G(x)| dx over their cumulative distributions.
double wasserstein(std::span<const double> a, std::span<const double> b);

/// Sorted values of one measure.
struct Pool {
    std::vector<double> values;
    double sd = missing;

    static Pool of(std::vector<double> values);
    /// In standard deviations of this pool. NaN if either is empty, or this one does not vary and the other differs.
    double distanceTo(const Pool& other) const;
};

/// Those whose mean distance is the five-measure distance.
inline const std::vector<std::string> fiveMeasures{"cohesion", "polarization", "elongation", "speed",
                                                   "nearest_neighbour"};

/// How far parts of one recording are from the rest of it.
struct Yardstick {
    double median = missing;
    double high = missing; ///< nine parts in ten are nearer than this
};

/// For each frame, its trial; with under four trials, its eighth of the frames.
struct Parts {
    bool areTrials = false;
    std::vector<std::uint32_t> ofFrame;

    static Parts of(const Tracks& tracks);
    std::string description() const {
        return areTrials ? "two real trials and the others" : "two eighths of the recording and the rest";
    }
};

/// The 5 % critical value of the Wasserstein distance in a block permutation test, for two sets of which neither is the
/// reference. Whole parts are permuted between the sets. It is in the measure's own unit, and the same in either order.
double permutationCriticalValue(const std::array<Framed, 2>& measured, const std::array<Parts, 2>& parts);

/// Over pairs of parts, each against all the others.
Yardstick yardstickOf(const Framed& measured, const Parts& parts);

} // namespace drover
