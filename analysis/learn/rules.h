#pragma once

#include "analysis/learn/interactions.h"
#include "analysis/learn/interval.h"
#include "analysis/learn/responses.h"
#include "core/base/progress.h"

namespace drover {

/// What the regression found of the herd, or of its dog.
struct RegressedRule {
    std::vector<TopicTest> topics; ///< none if there is too little to hold a part out
    double explained = missing;    ///< the share of the recorded variance of the change, in held-out units
    double decisions = 0;
};

/// What the regression found.
struct RuleFindings {
    std::size_t units = 0; ///< that are left out in turn
    bool unitsAreTrials = false;
    RegressedRule herd;
    RegressedRule dog;           ///< with no decisions if there was no dog
    bool hasCommonCause = false; ///< as Interactions has it
    Heeded heeded;
    std::vector<RuleResponse> responses;
    TopicTest density; ///< of letting the noise follow density; its gain is a share of the variance of the logarithm
    double densitySlope = missing; ///< of the logarithm of the noise, by that of the density
};

/// The interval over which the rules of these tracks are learned. Throws Error, with the cause, if they can show none.
IntervalChoice intervalOfRules(const Tracks& tracks, double jitter, std::optional<double> wanted);

/// Regresses each change of velocity on the terms of the rules. Throws Error if there are too few.
RuleFindings regressRules(const Tracks& tracks, const IntervalChoice& interval, const Arena& arena, Progress& progress);

} // namespace drover
