#pragma once

#include "analysis/formats/format.h"

namespace drover {

FormatEntry motFormat();

} // namespace drover
