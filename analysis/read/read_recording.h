#pragma once

#include "analysis/read/import_settings.h"
#include "analysis/read/recording.h"
#include "core/base/progress.h"

#include <filesystem>

namespace drover {

/// Reads files, and the tables in folders, as one data set. With several, each is a trial or a set of trials.
/// Throws Error, naming the file, the place and the cause.
Recording readRecording(const std::vector<std::filesystem::path>& sources, const ImportSettings& settings,
                        Progress& progress);

} // namespace drover
