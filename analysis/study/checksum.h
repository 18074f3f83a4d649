#pragma once

#include "core/base/progress.h"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace drover {

/// By path, each as Checksum::text gives it.
using Checksums = std::map<std::filesystem::path, std::string>;

/// Of `filesOf(source)`, and for a folder, after a space, of their names, which give ids, trials and conditions. Throws
/// Error if one cannot be read.
std::string checksumOf(const std::filesystem::path& source, Progress& progress);

/// That second part of a folder's.
std::string checksumOfNames(const std::filesystem::path& folder);

/// The file itself, or in order the files below a folder, but for hidden ones, studies, and results written beside
/// data.
std::vector<std::filesystem::path> filesOf(const std::filesystem::path& source);

/// The small files beside a file of tracks or a video that are also read.
std::vector<std::filesystem::path> companionsOf(const std::filesystem::path& source);

} // namespace drover
