#pragma once

#include "analysis/law/analysis.h"
#include "core/sim/scenario.h"

namespace drover {

/// Where the size of a fitted herd's bodies came from.
enum class BodySource : std::uint8_t { none, scenario, tracks, spacing };

/// Gives `scenario` a body size in the recording's unit: its own if it names one, else that which the tracks give, else
/// in metres a sheep's, or less if the animals come nearer than that allows. None if there is no way to know.
BodySource giveBodySize(Scenario& scenario, const AnalysedRecording& recording);

} // namespace drover
