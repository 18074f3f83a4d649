#pragma once

#include "analysis/formats/format.h"

namespace drover {

FormatEntry trackMateFormat();

} // namespace drover
