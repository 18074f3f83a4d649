#pragma once

#include "analysis/read/import_settings.h"
#include "analysis/read/recording.h"

namespace drover {

/// Brings lengths to metres and frames to seconds, where the file or the settings say how. Neither is ever guessed.
/// Makes y point up.
void convertUnits(Recording& recording, const ImportSettings& settings);

} // namespace drover
