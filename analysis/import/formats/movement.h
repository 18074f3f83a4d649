#pragma once

#include "analysis/import/formats/format.h"

namespace drover {

FormatEntry movementFormat();

} // namespace drover
