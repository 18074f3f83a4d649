#pragma once

#include "analysis/sweep/sweep_statistics.h"

namespace drover {

/// One strategy, or one combination of settings.
struct Rank {
    std::string name;
    std::size_t cell = 0; ///< the first that has it
    std::size_t runs = 0;
    Bounded success;
    double meanTime = missing; ///< with a timed-out run counted at its limit
    double arrived = missing;  ///< the mean share of the herd that was penned or over the line at the end
    double score = missing;    ///< the mean of RunRow::score
    Estimate successBehind;    ///< the first's share less this one's, seed by seed or herd by herd
    Estimate timeBehind;       ///< this one's mean time less the first's, likewise
    Estimate scoreBehind;
    std::size_t herdsAhead = 0; ///< how many plausible herds it scores better with than the first does
    bool dependsOnHerd = false; ///< its lag differs between those herds by more than between seeds
    Failures failures;
};

/// Over runs that all entrants have made alike: the same seeds, herds and other settings.
struct Ranking {
    std::vector<Rank> ranks;           ///< by success, then by time, then by score
    std::vector<std::string> pooled;   ///< the varied keys that are not ranked
    std::vector<std::string> unranked; ///< entrants whose every run failed
    std::size_t herds = 0;
    std::string timeUnit;
    bool waits = false; ///< no replicate is finished yet

    /// Of the usual axes.
    static Ranking of(const SweepResults& results);
    /// Of each combination of values on `axes`.
    static Ranking of(const SweepResults& results, std::span<const std::size_t> axes);

    std::string sentence() const;
    Table table() const;
};

/// Every axis of a list. Else dogs.strategy, the first axis that is not a number, or all the dogs' settings, whichever
/// is first found to vary. None without a goal.
std::vector<std::size_t> rankedAxes(const SweepResults& results);

/// The ranking's sentence, and the best of the dogs' settings if it pools over those.
std::string rankingSentence(const SweepResults& results);

} // namespace drover
