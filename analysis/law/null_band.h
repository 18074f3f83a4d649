#pragma once

#include "analysis/law/analysis.h"

namespace drover {

/// A Monte Carlo randomisation test of the law. Each animal's angles get a circular shift in time, which keeps their
/// autocorrelation and the differences between animals and between clips. Those of bodies, and of animals without ids,
/// are permuted within each picture.
struct NullBand {
    bool ofPictures = false;
    std::vector<double> densities; ///< of the bins
    std::vector<Range> spreads;    ///< the middle 95 % of the shifts, for each bin
    Range slopes;                  ///< likewise
    double centre = missing;       ///< the mean of the slopes
    double p = missing;            ///< (b + 1) / (shifts + 1), where b slopes are as far from `centre` as the law's
    /// The densities of one animal, or of one picture, hardly differ, so any slope would lie inside.
    bool lacksPower = false;
};

/// For an analysis that has a law.
NullBand nullBandOf(const Tracks& tracks, const Analysis& analysis, Progress& progress);

} // namespace drover
