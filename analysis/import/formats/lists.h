#pragma once

#include "analysis/import/formats/format.h"

namespace drover {

FormatEntry listsFormat();

} // namespace drover
