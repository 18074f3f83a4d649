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
    std::optional<NullBand> null;
    std::vector<HeldSlope> held;
    std::vector<Sensitivity> sensitivities;
    std::vector<Vec2> spreadBySpeed; ///< degrees, against the median speed of bins of equal count

    /// The findings in plain words.
    std::string sentence(const Analysis& analysis) const;
};

/// They take some ten times as long as the analysis, so by default they are left out above this many observations.
inline constexpr std::size_t mostCheckedByDefault = 1'000'000;
bool checksAreWanted(const Tracks& tracks, const Analysis& analysis);

/// For an analysis that has a law.
LawChecks checkLaw(const Tracks& tracks, const Analysis& analysis, Progress& progress);

} // namespace drover
