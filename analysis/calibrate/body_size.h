#pragma once

#include "analysis/law/analysis.h"
#include "core/sim/scenario.h"

namespace drover {

/// Where the size of a fitted herd's bodies came from.
enum class BodySource : std::uint8_t { none, scenario, tracks, spacing };

/// Gives `scenario` solid bodies in the recording's unit: of its own size if it names one, else of the size that the
/// tracks give, else of one that suits how near the animals come.
BodySource giveBodies(Scenario& scenario, const AnalysedRecording& recording);

} // namespace drover
