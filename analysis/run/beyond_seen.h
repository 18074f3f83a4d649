#pragma once

#include "core/base/error.h"
#include "core/sim/scenario.h"
#include "core/tracks/tracks.h"

namespace drover {

/// For each frame that has a herd, the distance from its centre to the nearest dog; NaN without one.
std::vector<double> dogDistancesOf(const Tracks& tracks);

/// How a scenario with learned rules goes beyond the recording that they came from; empty for any other. With the
/// `tracks` of a run, also how that did.
Warnings beyondWhatWasSeen(const Scenario& scenario, const Tracks& tracks = {});

} // namespace drover
