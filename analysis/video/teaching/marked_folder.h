#pragma once

#include "analysis/video/teaching/taught.h"
#include "core/base/error.h"
#include "core/base/progress.h"

#include <filesystem>

namespace drover {

/// From the pictures of a folder that have YOLO text files: beside them, or in labels/ for those in images/. `dogs` is
/// import.dogs, which names the dog's class. Its errors name the file.
Teaching teachFromFolder(const std::filesystem::path& folder, const std::string& dogs, Warnings& warnings,
                         Progress& progress);

} // namespace drover
