#pragma once

#include "analysis/import/tables/columns.h"
#include "analysis/import/tables/import_settings.h"
#include "analysis/recording/recording.h"

namespace drover {

/// Judges each column that is not used by what it does in `read`, which is the table or a sample of it with its further
/// columns kept. It may part the animals, mark a few as another kind, or mark rows that are no true positions. Where
/// that is certain, `columns` takes it and the result is true. Throws NeedsSettings where it is not.
bool useColumnsThatMatter(const Recording& read, ColumnMap& columns, const ImportSettings& settings);

} // namespace drover
