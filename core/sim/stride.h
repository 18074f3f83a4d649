#pragma once

#include "core/world/view.h"

namespace drover {

/// Takes the steps that `next` wants as far as the field allows, and keeps what was really moved as the velocity.
void takeStrides(const View& view, HerdState& next);

} // namespace drover
