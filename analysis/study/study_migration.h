#pragma once

#include "analysis/study/recording_entry.h"

namespace drover {

// Migration 1 → 2 of a study. Releases 0.1.0 and 0.2.0 both wrote format 1.

/// The values of such a file, as format 2 has them.
std::vector<Assignment> studyValuesFrom1(std::vector<Assignment> values);

/// Its edits named the animals of footage by id, and places in a table by the view's coordinates. This pins them to the
/// source, by the tracks that were kept beside `studyFile` or by the table. What cannot be pinned is marked as lost.
void pinEditsFrom1(RecordingEntry& recording, const std::filesystem::path& studyFile);

} // namespace drover
