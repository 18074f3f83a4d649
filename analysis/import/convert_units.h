#pragma once

#include "analysis/import/tables/import_settings.h"
#include "analysis/recording/recording.h"

namespace drover {

/// Brings lengths to metres and frames to seconds, where the file or the settings say how. Neither is ever guessed.
/// Makes y point up.
void convertUnits(Recording& recording, const ImportSettings& settings);

} // namespace drover
