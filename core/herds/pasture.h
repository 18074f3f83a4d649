#pragma once

#include "core/herds/herd_model.h"

namespace drover {

/// Drover's own sheep, in metres and seconds. Its rule is a set of rates, so the time step does not matter.
HerdModelEntry pastureModel();

} // namespace drover
