#pragma once

#include "core/base/progress.h"

#include <filesystem>
#include <map>
#include <vector>

namespace drover {

/// "BYTES:CRC-32" by path. It notices a change, and is no defence against a forger.
using Checksums = std::map<std::filesystem::path, std::string>;

/// Of a file, or of the files below a folder that are not hidden. Throws Error if it cannot be read.
std::string checksumOf(const std::filesystem::path& source, Progress& progress);

/// The file itself, or those files, in order.
std::vector<std::filesystem::path> filesOf(const std::filesystem::path& source);

} // namespace drover
