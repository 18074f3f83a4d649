#pragma once

#include "analysis/learn/decisions.h"
#include "analysis/learn/rules.h"

namespace drover {

/// Rules with no weights yet, but with the recording's usual speeds and distances, and its dog's limits. Throws Error
/// if nothing moves.
RulePair scalesOf(const Decisions& decisions, const IntervalTrial& interval);

} // namespace drover
