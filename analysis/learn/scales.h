#pragma once

#include "analysis/learn/decisions.h"
#include "analysis/learn/rules.h"

namespace drover {

/// Rules with no weights yet, but with the recording's usual speeds and distances, and its dog's limits. Throws Error
/// if nothing moves.
RuleScales scalesOf(const Decisions& decisions, const IntervalTrial& interval);

/// What the dogs stay within for 99 % of the time, from one interval of `frames` to the next.
DogLimits limitsOfDogs(const Tracks& tracks, std::int64_t frames, double fastest);

} // namespace drover
