#pragma once

#include "analysis/law/analysis.h"

namespace drover {

/// Animals that stand while their positions shake go back as often as forth.
bool headingsAreNoise(const Tracks& tracks, const Measurements& rows);

/// Tests whether anything but crowding could have made the law that `analysis` finds. It fills in the guards, and gives
/// the fits a doubt that names the likeliest cause and what to do. A verdict of no effect needs no guard.
void guardLaw(const Tracks& tracks, Analysis& analysis, bool areDetected, Progress& progress);

} // namespace drover
