#pragma once

#include "core/herds/herd_model.h"

namespace drover {

/// The sheep of Strömbom et al. 2014, J. R. Soc. Interface 11, 20140719.
HerdModelEntry strombomModel();

} // namespace drover
