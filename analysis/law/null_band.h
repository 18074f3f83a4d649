#pragma once

#include "analysis/law/analysis.h"

namespace drover {

/// What the law looks like when angles have nothing to do with the density of the moment. Each animal's angles are
/// shifted round in time, which keeps their memory and the differences between animals and between clips. Those of
/// bodies, and of animals without ids, are shuffled within each picture.
struct NullBand {
    bool ofPictures = false;
    std::vector<double> densities; ///< of the bins
    std::vector<Range> spreads;    ///< the middle 95 % of the shifts, for each bin
    Range slopes;                  ///< likewise
    double centre = missing;       ///< the mean of the slopes
    double p = missing;            ///< the share of shifts, the data included, whose slope is as far from their mean
    bool isBlind =
        false; ///< the densities of one animal, or of one picture, hardly differ, so any slope would lie inside
};

/// For an analysis that has a law.
NullBand nullBandOf(const Tracks& tracks, const Analysis& analysis, Progress& progress);

} // namespace drover
