#pragma once

#include "analysis/import/tables/table_reader.h"

namespace drover {

/// Whether a column's `name` is one of the `words`, as "videoid" and "videofilename" are "video".
bool isAbout(std::string_view name, std::string_view words);
/// Whether such a column may well name recordings, as "run" or "group" may.
bool namesRecordings(std::string_view name);
/// Whether it surely does: it is called "arena" or the like, or its `value` is the name of a video.
bool namesARecording(std::string_view name, std::string_view value);

/// For a table in which many rows put an animal in a second place: brings in the column that tells them apart, if its
/// name says what it is. Otherwise throws NeedsSettings, naming that column or what is wrong with the clock.
void explainRepeats(const TextRows& rows, ColumnMap& columns, bool byFrames);

} // namespace drover
