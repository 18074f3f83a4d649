#pragma once

#include "core/herds/herd_model.h"

namespace drover {

/// Ginelli et al. 2015, PNAS 112, 12729: grazing sheep that stand, walk and run.
HerdModelEntry ginelliModel();

} // namespace drover
