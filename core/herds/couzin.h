#pragma once

#include "core/herds/herd_model.h"

namespace drover {

/// Couzin et al. 2005, Nature 433, 513: a few informed animals lead a group.
HerdModelEntry couzinModel();

} // namespace drover
