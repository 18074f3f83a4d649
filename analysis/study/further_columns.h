#pragma once

#include "analysis/recording/recording.h"
#include "core/tracks/tracks_csv.h"

namespace drover {

/// The columns of its files that had no use, if they were kept. One whose name Drover would read gets "file_" before
/// it. The recording must outlive the result.
FurtherColumns furtherColumnsOf(const Recording& recording);

} // namespace drover
