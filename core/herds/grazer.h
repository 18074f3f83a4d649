#pragma once

#include "core/herds/herd_model.h"

namespace drover {

/// Animals with a body axis, which stand in huddles and walk along that axis in bouts. Its rule is a set of rates.
HerdModelEntry grazerModel();

} // namespace drover
