#pragma once

#include "analysis/law/analysis.h"

namespace drover {

/// Tests whether a fault of tracking could have made the law that `analysis` finds. It fills in the guards, and gives
/// the fits a doubt that names the likeliest cause and what to do. A verdict of no effect needs no guard.
void guardLaw(const Tracks& tracks, Analysis& analysis, Progress& progress);

} // namespace drover
