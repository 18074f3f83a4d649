#pragma once

#include "analysis/formats/format.h"

namespace drover {

FormatEntry trackrFormat();

} // namespace drover
