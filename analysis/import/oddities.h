#pragma once

#include "analysis/import/tables/import_settings.h"
#include "analysis/recording/recording.h"

namespace drover {

/// Looks for signs that the files were read in the wrong way, or that they contradict themselves. Throws NeedsSettings
/// where the result depends on the answer, and warns otherwise.
void checkForOddities(Recording& recording, const ImportSettings& settings);

} // namespace drover
