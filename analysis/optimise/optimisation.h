#pragma once

#include "analysis/optimise/optimise_settings.h"
#include "analysis/sweep/ranking.h"
#include "core/base/error.h"

namespace drover {

/// A candidate, as it did in the last round that it took part in.
struct TriedDogs {
    std::string strategy;
    int dogs = 1;
    std::string settings;
    std::size_t round = 0; ///< from 1
    Rank rank;
};

struct Optimisation {
    Scenario best;                ///< the given scenario, with other dogs.… keys
    std::vector<TriedDogs> tried; ///< the winner, then the latest rounds first and the best of each first
    Ranking confirmation;         ///< of the winner and some others, on fresh seeds; empty if it was stopped before
    std::size_t rounds = 0;
    std::size_t runs = 0;
    bool interrupted = false;
    Warnings warnings;

    bool isConfirmed() const { return !confirmation.ranks.empty(); }
    std::string sentence() const;
};

/// Makes the runs of one round, whose name suits a folder. It may return with some missing, which ends the search.
using RoundRunner = std::function<SweepResults(const SweepPlan&, const std::string& name)>;

/// Races strategies, settings and teams: each round drops the worst, adds variations of the best, and gives each more
/// runs. A last round judges the winner on seeds that took no part in choosing it. Every round follows from the results
/// of those before, so a second call repeats the same rounds. Throws Error if the scenario has no goal or cannot be
/// run.
Optimisation optimiseDogs(const Scenario& given, const OptimiseSettings& settings, const RoundRunner& runRound,
                          Progress& progress, const std::function<void(const Optimisation&)>& watch = {});

} // namespace drover
