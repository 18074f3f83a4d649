#pragma once

#include "core/herds/herd_model.h"

namespace drover {

/// A game's sheep: small groups that a walking dog moves and a running dog scatters.
HerdModelEntry arcadeModel();

} // namespace drover
