#pragma once

#include "analysis/study/evaluator.h"

namespace drover {

/// The stages that a study asks for, in the order of its report.
std::vector<Stage> stagesOf(const Study& study);

/// The cache beside the file that `study` is saved in. Its checksums must be those of its sources as they are now.
ResultCache cacheOf(const Study& study, const std::filesystem::path& file);

} // namespace drover
