#pragma once

#include "analysis/run/probe.h"

namespace drover {

/// Degrees within which a simulation counts as showing a law.
inline constexpr double toleratedLawGap = 3;

/// How a law fared in a simulation. Densities are the simulation's own.
struct Feedback {
    LawMode mode = LawMode::matched;
    Units units;
    std::optional<double>
        densityRatio; ///< the law's median density over the simulation's, if applied by relative density
    SpreadCurve target;
    SpreadCurve input;
    bool orders = false; ///< the input may be negative
    std::optional<Reading> achieved;
    /// Degrees from the target to the mean law of `otherRuns`. They are run only if this run misses a fitted law.
    double meanGap = missing;
    std::size_t otherRuns = 0;
    double constantInput = 0;             ///< degrees: the input at the median density
    std::optional<Reading> constantNoise; ///< the same scenario under that constant input
    /// What the law adds to constant noise, over pairs of runs that share a seed: to the slope, and to the degrees by
    /// which the spread rises from the 10th to the 90th percentile of density.
    Estimate addedSlope;
    Estimate addedChange;
    Warnings warnings;

    double inputAt(double density) const { return orders ? input.asked(density) : input.at(density); }
    bool misses() const {
        return achieved && achieved->largestGapTo(target) > toleratedLawGap && !(meanGap <= toleratedLawGap);
    }
    /// The target, what was achieved, and what constant noise gives, in plain words.
    std::string sentence() const;
};

/// For a scenario whose input has been found. Measures `tracks`, or short runs of the scenario if they are empty.
Feedback assessLaw(const Scenario& scenario, const Tracks& tracks, const Probe& probe, Progress& progress);

} // namespace drover
