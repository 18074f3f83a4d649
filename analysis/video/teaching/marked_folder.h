#pragma once

#include "analysis/video/teaching/taught.h"
#include "core/base/error.h"
#include "core/base/progress.h"

#include <filesystem>

namespace drover {

/// Whether it is, by its ending, a picture, its labels or the names of their classes.
bool isOfMarkedPictures(const std::filesystem::path& file);

/// From the pictures in a folder and below it that have YOLO text files: beside them, or under labels/ for those under
/// images/. `dogs` is import.dogs, which names the dog's class. Its errors name the file.
Teaching teachFromFolder(const std::filesystem::path& folder, const std::string& dogs, Warnings& warnings,
                         Progress& progress);

} // namespace drover
