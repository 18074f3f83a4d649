#pragma once

#include "analysis/formats/format.h"

namespace drover {

FormatEntry movebankFormat();

} // namespace drover
