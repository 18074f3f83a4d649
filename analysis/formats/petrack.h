#pragma once

#include "analysis/formats/format.h"

namespace drover {

FormatEntry peTrackFormat();

} // namespace drover
