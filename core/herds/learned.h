#pragma once

#include "core/herds/herd_model.h"

namespace drover {

/// A herd that follows the rules which `drover learn` found in a recording.
HerdModelEntry learnedModel();

} // namespace drover
