#pragma once

#include "core/herds/herd_model.h"

namespace drover {

const std::vector<HerdModelEntry>& herdModels();

} // namespace drover
