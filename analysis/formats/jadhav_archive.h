#pragma once

#include "analysis/formats/format.h"

namespace drover {

FormatEntry jadhavArchiveFormat();

} // namespace drover
