#pragma once

#include "analysis/import/formats/format.h"

namespace drover {

FormatEntry wideTableFormat();
/// It takes any text that no other format knows.
FormatEntry longTableFormat();

} // namespace drover
