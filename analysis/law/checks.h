#pragma once

#include "analysis/law/held_fixed.h"
#include "analysis/law/null_band.h"

namespace drover {

/// The slope as one setting moves and the others stay.
struct Sensitivity {
    std::string key;
    std::vector<double> values;
    std::vector<Estimate> slopes;
};

/// What a reviewer would ask of a law.
struct LawChecks {
    NullBand null;
    std::vector<HeldSlope> held;
    std::vector<Sensitivity> sensitivities;
    std::vector<Vec2> spreadBySpeed; ///< degrees, against the median speed of bins of equal count

    Estimate slope;          ///< of what was checked
    std::size_t sampled = 0; ///< the observations that were checked, if that is not all

    /// A sentence for each check that points another way than the verdict.
    std::vector<std::string> disagreements(const Analysis& analysis) const;
    /// The findings in plain words.
    std::string sentence(const Analysis& analysis) const;
};

/// For an analysis that has a law.
LawChecks checkLaw(const Tracks& tracks, const Analysis& analysis, Progress& progress);

} // namespace drover
