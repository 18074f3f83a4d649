#pragma once

#include "core/herds/herd_model.h"

namespace drover {

HerdModelEntry networkModel();

} // namespace drover
