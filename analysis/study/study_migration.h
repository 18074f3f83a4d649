#pragma once

#include "analysis/study/recording_entry.h"
#include "analysis/study/study.h"

namespace drover {

// Migration 1 → 2 of a study. Releases 0.1.0 and 0.2.0 both wrote format 1.

/// The values of such a file, as format 2 has them.
std::vector<Assignment> studyValuesFrom1(std::vector<Assignment> values);

/// Its edits named the animals of footage by id, and places in a table by the view's coordinates. This pins them to the
/// source, by the tracks that were kept beside `studyFile` or by the table. What cannot be pinned is marked as lost.
/// A folder's checksum takes in the names that its files have now.
void completeStudyFrom1(Study& study, const std::filesystem::path& studyFile);

} // namespace drover
