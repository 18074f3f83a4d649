#pragma once

#include "analysis/groups/breakdown.h"
#include "core/base/safe_file.h"

namespace drover {

/// A row for each sample, with its angle in degrees, and then the file's own further columns.
void writeSamples(const Breakdown& breakdown, SafeFile& out, Progress& progress);

} // namespace drover
