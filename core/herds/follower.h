#pragma once

#include "core/herds/herd_model.h"

namespace drover {

/// After SHEEP SIM: each sheep reacts to one other, picked at random. Few notice the shepherd; many copy a runner.
HerdModelEntry followerModel();

} // namespace drover
