#pragma once

#include "analysis/formats/format.h"

namespace drover {

FormatEntry idtrackeraiFormat();

} // namespace drover
