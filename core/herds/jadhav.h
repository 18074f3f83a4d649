#pragma once

#include "core/herds/herd_model.h"

namespace drover {

/// The sheep of Jadhav et al. 2024, Communications Biology 7, 1543.
HerdModelEntry jadhavModel();

} // namespace drover
