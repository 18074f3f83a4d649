#pragma once

#include "analysis/import/tables/columns.h"
#include "analysis/import/tables/import_settings.h"
#include "analysis/recording/recording.h"

namespace drover {

/// Turns "velocities" that hold a speed and a heading into true ones. With identities, the heading's convention is
/// the one that fits the paths, and the velocities are dropped if none does.
void resolveHeadings(Recording& recording, const Heading& column, HeadingKind kind);

} // namespace drover
