#pragma once

#include "analysis/import/tables/source.h"
#include "analysis/recording/recording.h"
#include "core/base/progress.h"

#include <vector>

namespace drover {

/// Reads files and folders as one data set, with y up, and in metres and seconds where that is known. It is not
/// yet cleaned. A scale or a frame rate goes to the files that state none; if all do, it replaces theirs. Throws Error,
/// naming the file, the place and the cause.
Recording readRecording(const std::vector<std::filesystem::path>& sources, const ImportSettings& settings,
                        Progress& progress);

/// The same, for one file that is already in memory. Its errors do not name the file.
Recording readRecording(const Source& source, const ImportSettings& settings, Progress& progress);

} // namespace drover
