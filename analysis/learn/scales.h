#pragma once

#include "analysis/learn/herd_terms.h"
#include "analysis/learn/interval.h"

namespace drover {

/// Throws Error if nothing moves, or no animal has a neighbour.
TermScales scalesOf(const Decisions& decisions, const IntervalTrial& interval);

/// A dog's rule with those scales, and no weights.
LearnedRule dogRuleWith(const TermScales& scales);

/// What the dogs stay within for 99 % of the time, from one interval of `frames` to the next.
DogLimits limitsOfDogs(const Tracks& tracks, std::int64_t frames, double fastest);

} // namespace drover
