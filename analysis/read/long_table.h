#pragma once

#include "analysis/read/import_settings.h"
#include "analysis/read/recording.h"
#include "core/base/progress.h"

namespace drover {

/// Reads a table with one row an observation. Lengths stay in the file's unit.
/// Throws Error with the line and the cause; the caller adds the file's name.
Recording readLongTable(std::string_view text, const ImportSettings& settings, Progress& progress);

} // namespace drover
