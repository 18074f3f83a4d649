#pragma once

#include "analysis/import/tables/table_reader.h"

namespace drover {

/// The body in the present row of a long table, in the table's own units.
BodyShape bodyInRow(const TableReader& table, const ColumnMap& columns);

/// Brings those bodies to degrees, and to the `unit` of the positions.
void settleBodies(Recording& recording, const TableReader& table, const ColumnMap& columns, const std::string& unit,
                  HeadingKind angles);

} // namespace drover
