#pragma once

#include "analysis/import/tables/import_settings.h"

#include <filesystem>
#include <string>
#include <vector>

namespace drover {

/// The first rows of a table as they stand, for someone who must say which column is which.
struct TablePreview {
    std::vector<std::string> header; ///< empty if it has none
    std::vector<std::vector<std::string>> rows;
};

/// Of the first of the files. For a file of arrays, their names and shapes. Empty if there is nothing to show.
TablePreview previewOf(const std::vector<std::filesystem::path>& sources, const ImportSettings& settings);

} // namespace drover
