#pragma once

#include "analysis/import/tables/import_settings.h"
#include "analysis/recording/recording.h"

namespace drover {

/// Brings lengths to metres and frames to seconds, where the file or the settings say how. Neither is ever guessed.
/// Makes y point up.
void convertUnits(Recording& recording, const ImportSettings& settings);

/// Its present unit of length is that many metres.
void scaleToMetres(Recording& recording, double metres);
/// Its usual animal is that many metres long. Throws NeedsSettings if no body has a length.
void scaleToAnimalLength(Recording& recording, double metres);

} // namespace drover
