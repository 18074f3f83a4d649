#pragma once

#include "analysis/formats/format.h"

namespace drover {

FormatEntry sleapFormat();

} // namespace drover
