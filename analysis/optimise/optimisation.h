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
    Rank rank;             ///< with the kind of herd that it did worst with
    std::size_t kind = 0;  ///< the index of that
};

/// A kind of herd that the dogs were tried on.
struct TriedHerd {
    std::string name;    ///< for after "the"
    std::string realism; ///< how real it was judged to be, as what follows its name
    double auc = missing;
    Ranking confirmation; ///< of the winner and some others, on fresh seeds; empty if it was stopped before

    /// Only if there is a confirmation.
    const Rank& ofWinner() const { return *std::ranges::find(confirmation.ranks, 0U, &Rank::cell); }
};

struct Optimisation {
    Scenario best;                ///< the given scenario, with other dogs.… keys
    std::vector<TriedDogs> tried; ///< the winner, then the latest rounds first and the best of each first
    std::vector<TriedHerd> herds; ///< that of the given scenario first; last, the plausible herds of each fitted one
    std::size_t rounds = 0;
    std::size_t runs = 0;
    bool interrupted = false;
    Warnings warnings;

    /// The kind that the winner does worst with.
    const TriedHerd& worstHerd() const { return herds.at(tried.at(0).kind); }
    bool isConfirmed() const { return !worstHerd().confirmation.ranks.empty(); }
    /// The winner's rate with each kind but the worst, and how real that kind is.
    std::string otherHerdsInWords() const;
    /// The same for the worst kind, and then that.
    std::string sentence() const;
};

/// Makes the runs of one round on one kind of herd, under a name that suits a folder. It may return with some missing,
/// which ends the search.
using RoundRunner = std::function<SweepResults(const SweepPlan&, const std::string& name)>;

/// Races strategies, settings and teams on the herd of `given` and on the `fitted` ones, and ranks each by the kind
/// that it does worst with. Each round drops the worst, adds variations of the best, and gives each more runs. A last
/// round judges the winner on seeds that took no part in choosing it. Every round follows from the results of those
/// before, so a second call repeats the same rounds. Throws Error if the scenario has no goal or cannot be run.
Optimisation optimiseDogs(const Scenario& given, std::span<const Scenario> fitted, const OptimiseSettings& settings,
                          const RoundRunner& runRound, Progress& progress,
                          const std::function<void(const Optimisation&)>& watch = {});

} // namespace drover
