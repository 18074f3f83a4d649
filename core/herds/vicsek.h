#pragma once

#include "core/herds/herd_model.h"

namespace drover {

/// Vicsek et al. 1995, with the vectorial noise of Grégoire and Chaté 2004, and optional terms for a school on a reef.
HerdModelEntry vicsekModel();

} // namespace drover
