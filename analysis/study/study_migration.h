#pragma once

#include "analysis/study/study.h"

#include <vector>

namespace drover {

// Migration 1 → 2 of a study. Releases 0.1.0 and 0.2.0 both wrote format 1.

/// The values of such a file, as format 2 names them.
std::vector<Assignment> studyValuesFrom1(const std::vector<Assignment>& values);

/// Gives the study that was read from those the settings that the file meant by leaving them out.
void finishMigrationFrom1(Study& study, const std::vector<Assignment>& values);

} // namespace drover
