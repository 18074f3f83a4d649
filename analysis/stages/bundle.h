#pragma once

#include "analysis/study/evaluator.h"

namespace drover {

/// Throws Error unless the folder is new or empty.
void requireRoomForABundle(const std::filesystem::path& folder);

/// Copies the data into `folder`, beside a study of the given name that refers to the copies, the results that are up
/// to date, and the tracks as a table. Drawing the study's figures is left to the caller.
void exportBundle(Evaluator results, const std::filesystem::path& folder, const std::string& name, Progress& progress);

} // namespace drover
