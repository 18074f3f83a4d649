#pragma once

#include "analysis/import/containers/array_file.h"

#include <memory>

namespace drover {

/// The real, numeric variables of a MATLAB file of version 5 to 7.3, whose content is `bytes`.
std::unique_ptr<ArrayFile> openMat(const std::filesystem::path& file, std::string_view bytes);

} // namespace drover
