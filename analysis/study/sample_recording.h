#pragma once

#include "analysis/recording/recording.h"
#include "core/base/progress.h"
#include "core/sim/density_law.h"

namespace drover {

/// The input noise (σ) of the built-in sample: an inverse law.
inline constexpr SpreadCurve plantedLaw{{48, -14}, {0, 2.5}};

/// The built-in sample: simulated drives of the pasture flock under `plantedLaw`.
Recording sampleRecording(Progress& progress);

} // namespace drover
