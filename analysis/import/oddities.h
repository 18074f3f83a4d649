#pragma once

#include "analysis/import/tables/import_settings.h"
#include "analysis/recording/recording.h"

namespace drover {

/// Adds a warning for each sign that the files were read in the wrong way, or that they contradict themselves.
void warnOfOddities(Recording& recording, const ImportSettings& settings);

} // namespace drover
