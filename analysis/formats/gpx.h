#pragma once

#include "analysis/formats/format.h"

namespace drover {

FormatEntry gpxFormat();

} // namespace drover
