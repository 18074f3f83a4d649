#pragma once

#include "analysis/import/tables/import_settings.h"
#include "analysis/recording/recording.h"

namespace drover {

/// Some trackers number the animals of each frame in any order. Throws NeedsSettings for such ids, unless import.ids
/// says to keep them or to link the positions anew.
void settleIds(Recording& recording, IdsAre choice);

} // namespace drover
