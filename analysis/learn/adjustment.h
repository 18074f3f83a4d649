#pragma once

#include "analysis/learn/rules.h"

namespace drover {

/// A regression predicts one interval, and its small errors add up over many: strays are not fetched back, and the dog
/// wanders. So the noise and a few extra pulls are adjusted until short simulations move as `tracks` do (indirect
/// inference; Gouriéroux et al. 1993). The regressed weights stay as they are. Returns how many simulations that took,
/// which is 0 if the tracks are too short.
std::size_t adjustRules(RulePair& rules, const Tracks& tracks, const IntervalChoice& interval, std::uint64_t seed,
                        Progress& progress);

} // namespace drover
