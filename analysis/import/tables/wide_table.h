#pragma once

#include "analysis/import/tables/table_reader.h"

namespace drover {

/// Whether the text has a header with pairs of columns such as x1, y1 or name_x, name_y, and none for an id.
bool hasWideHeader(std::string_view text);
/// Reads a table with one row a frame. With `rowsAreFrames`, its own time column is not used.
Recording readWideTable(std::string_view text, bool rowsAreFrames, const ImportSettings& settings, Progress& progress);

} // namespace drover
