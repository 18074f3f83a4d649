#pragma once

#include "analysis/formats/format.h"

namespace drover {

FormatEntry deepLabCutFormat();

} // namespace drover
