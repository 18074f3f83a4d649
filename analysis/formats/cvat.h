#pragma once

#include "analysis/formats/format.h"

namespace drover {

FormatEntry cvatFormat();

} // namespace drover
