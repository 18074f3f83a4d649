#pragma once

#include "analysis/formats/format.h"

namespace drover {

FormatEntry trexFormat();

} // namespace drover
