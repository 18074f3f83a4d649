#pragma once

#include "analysis/import/formats/format.h"

#include <span>

namespace drover {

FormatEntry labelStudioFormat();
/// One file is one frame; `readLabelMe` takes them together.
FormatEntry labelMeFormat();

bool areLabelMeFiles(std::span<const std::filesystem::path> files);
/// Its errors name the file.
Recording readLabelMe(std::span<const std::filesystem::path> files, const ImportSettings& settings, Progress& progress);

/// Throws Error, with a way to export it, for JSON of any other kind.
void refuseOtherJson(const Source& source);

} // namespace drover
