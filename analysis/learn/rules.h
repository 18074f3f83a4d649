#pragma once

#include "analysis/learn/interval.h"
#include "analysis/learn/learn_settings.h"
#include "analysis/learn/responses.h"
#include "core/base/progress.h"
#include "core/sim/scenario.h"

namespace drover {

/// The scales of the regression's terms.
struct RuleScales {
    LearnedRule herd{herdRuleTable()};
    LearnedRule dog{dogRuleTable()};
};

/// What the regression found.
struct RuleFindings {
    IntervalChoice interval;
    std::optional<std::int64_t> beat; ///< as Decisions gives it
    std::size_t units = 0;            ///< that are left out in turn
    bool unitsAreTrials = false;
    RegressedRule herd;
    RegressedRule dog; ///< with no decisions if there was no dog
    std::vector<RuleResponse> responses;
    Estimate densityGain;          ///< of letting the noise follow density, as a share of the variance of its logarithm
    double densitySlope = missing; ///< of the logarithm of the noise, by that of the density

    bool noiseFollowsDensity() const { return densityGain.interval().low > 0; }
};

/// Regresses each change of velocity on the terms of the rules. `jitter` is the tracker's. Throws Error, with the
/// cause, if the tracks cannot show any.
RuleFindings regressRules(const Tracks& tracks, double jitter, std::optional<double> interval, Progress& progress);

} // namespace drover
