#pragma once

#include "core/herds/herd_model.h"

namespace drover {

/// Only a script adds to it, and only while nothing runs.
std::vector<HerdModelEntry>& herdModels();

} // namespace drover
