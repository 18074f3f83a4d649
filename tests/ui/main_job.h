#pragma once

#include <filesystem>
#include <string>

namespace drover::test {

/// Does Drover's main job on `recording` by mouse and keyboard, and checks it against the command line.
void doTheMainJob(const std::filesystem::path& recording, const std::string& verdict);

} // namespace drover::test
