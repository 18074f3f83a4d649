#pragma once

#include "core/base/parameter.h"

#include <filesystem>
#include <string>

namespace drover::test {

/// Does Drover's main job on `recording` by mouse and keyboard, and checks it against the command line.
void doTheMainJob(const std::filesystem::path& recording, const std::string& verdict);

/// From a recording of huddled animals, by the one button under its law, to a fitted flock and its verdict.
void simulateAFlockUnderItsLaw(const std::filesystem::path& recording, const std::vector<Assignment>& effort = {});

} // namespace drover::test
