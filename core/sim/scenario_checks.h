#pragma once

#include "core/base/error.h"
#include "core/sim/scenario.h"

namespace drover {

/// Throws Error if the herd, the dogs or the goal lie where nothing can, or there is no way from the herd to the
/// goal. Quick at any size of herd.
void checkScenario(const Scenario& scenario);

/// A warning if a gate is narrower than the animals' bodies.
Warnings gatesTooNarrow(const Scenario& scenario);

} // namespace drover
