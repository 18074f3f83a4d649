#pragma once

#include "analysis/formats/format.h"

namespace drover {

FormatEntry fastTrackFormat();

} // namespace drover
