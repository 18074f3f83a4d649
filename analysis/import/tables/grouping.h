#pragma once

#include "analysis/import/tables/table_reader.h"

namespace drover {

/// Makes a column such as "arena" or "video" part of the trial, if each animal keeps to one of its values. For one
/// such as "group", which may or may not part the herd, it returns a warning instead. `rows` stand before the data.
Warnings findRecordings(const TextRows& rows, ColumnMap& columns);

/// For a table in which many rows put an animal in a second place: brings in the column that tells them apart, if its
/// name says what it is. Otherwise throws NeedsSettings, naming that column or what is wrong with the clock.
void explainRepeats(const TextRows& rows, ColumnMap& columns, bool byFrames);

} // namespace drover
