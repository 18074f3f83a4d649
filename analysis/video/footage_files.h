#pragma once

#include <filesystem>
#include <vector>

namespace drover {

/// Whether it is a video file, or a folder that holds images and no tracks.
bool isFootage(const std::filesystem::path& source);
/// In the order of their numbers.
std::vector<std::filesystem::path> imagesIn(const std::filesystem::path& folder);

} // namespace drover
