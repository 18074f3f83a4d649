#pragma once

#include "core/herds/herd_model.h"

namespace drover {

/// The NetLogo community sheepdog model, from its description. It draws no random numbers once the herd is placed.
HerdModelEntry boidsModel();

} // namespace drover
