#pragma once

#include "analysis/learn/interval.h"
#include "analysis/learn/learn_settings.h"
#include "analysis/learn/responses.h"
#include "core/base/progress.h"
#include "core/sim/scenario.h"

namespace drover {

/// Both rules, and what else a scenario needs of the recording.
struct RulePair {
    LearnedRule herd{herdRuleTable()};
    LearnedRule dog{dogRuleTable()};
    std::size_t dogs = 0;
    DogLimits limits;
    Units units;

    /// An ordinary scenario, which holds none of the recording.
    Scenario scenario() const;
};

/// What the regression found.
struct RuleFindings {
    IntervalChoice interval;
    std::size_t units = 0; ///< that are left out in turn
    bool unitsAreTrials = false;
    RegressedRule herd;
    RegressedRule dog; ///< with no decisions if there was no dog
    std::vector<RuleResponse> responses;
    Estimate densityGain;          ///< of letting the noise follow density, as gainOfLastCovariate gives it
    double densitySlope = missing; ///< of the logarithm of the noise, by that of the density

    bool noiseFollowsDensity() const { return densityGain.interval().low > 0; }
};

/// Regresses each change of velocity on the terms of the rules. `jitter` is the tracker's. Throws Error, with the
/// cause, if the tracks cannot show any.
std::pair<RulePair, RuleFindings> regressRules(const Tracks& tracks, double jitter, std::optional<double> interval,
                                               Progress& progress);

} // namespace drover
