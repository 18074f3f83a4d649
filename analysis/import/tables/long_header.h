#pragma once

#include "analysis/import/tables/columns.h"
#include "analysis/import/tables/text_table.h"

namespace drover {

/// The columns of a table with a row for each observation. `chosen` is as import.columns. Leaves `rows` just before the
/// first row of data.
ColumnMap findHeader(TextRows& rows, const std::string& chosen);

} // namespace drover
