#pragma once

#include "analysis/import/tables/columns.h"
#include "analysis/import/tables/text_table.h"

namespace drover {

/// Matches the columns by their names, and where those do not settle it, by what they hold: a time, its date, an id,
/// the fuller of two positions, a UTM zone. `rows` stand before the data. The result may still have a problem.
ColumnMap columnsByContent(const TextRows& rows, std::vector<Heading> headings, std::string_view chosen);

/// For a table without a header, a value for import.columns that suits its numbers; empty if none does.
std::string likelyColumns(const TextRows& rows);

} // namespace drover
