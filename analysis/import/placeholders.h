#pragma once

#include "analysis/import/tables/import_settings.h"
#include "analysis/recording/recording.h"

namespace drover {

/// Leaves out the rows that a tracker put at 0, 0 or the like when it had lost an animal. The positions must still be
/// the file's own.
void dropPlaceholders(Recording& recording, Placeholders choice);

} // namespace drover
