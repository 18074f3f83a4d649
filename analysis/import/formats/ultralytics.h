#pragma once

#include "analysis/import/formats/format.h"

#include <span>

namespace drover {

/// One file is one frame; `readUltralytics` takes them together.
FormatEntry ultralyticsFormat();

/// Whether the files are the labels of frames, by their names and the first that is not empty.
bool areUltralyticsLabels(std::span<const std::filesystem::path> files);
/// Each NAME of NAME_FRAME.txt is a trial. Its errors name the file.
Recording readUltralytics(std::span<const std::filesystem::path> files, const ImportSettings& settings,
                          Progress& progress);

} // namespace drover
