#pragma once

#include "core/base/parameter.h"

#include <string>
#include <vector>

namespace drover {

bool hasKeyFrom(const std::vector<Assignment>& values, const std::string& start);

// Migration 1 → 2. Each adds what a file of format 1 meant by leaving a key out. `prefix` leads every key of `values`.

/// A law that names its estimator but no orientation was measured by velocity.
void migrateLawFrom1(std::vector<Assignment>& values, const std::string& prefix);
/// The same for a scenario's law. A scenario that does not say replays the recorded dogs. Its dogs are told what
/// they used to read from the herd's model.
void migrateScenarioFrom1(std::vector<Assignment>& values, const std::string& prefix = {});

} // namespace drover
