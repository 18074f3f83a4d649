#pragma once

#include "analysis/import/tables/import_settings.h"
#include "analysis/recording/recording.h"

namespace drover {

/// Gives the tracks the period of import.period, or else one that their steps show: animals that leave by one edge and
/// come back at the other. Lengths are still in the file's unit.
void findWrapping(Recording& recording, const ImportSettings& settings);

} // namespace drover
