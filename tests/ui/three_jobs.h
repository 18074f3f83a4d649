#pragma once

#include "core/sim/scenario.h"

#include <QString>
#include <filesystem>

namespace drover::test {

// The manual's three jobs, done in the window from start to finish.

/// `verdict` is a part of the sentence that must come out.
void findALaw(const std::filesystem::path& recording, const QString& scale, const std::string& verdict);
/// Saves the study as `study`. `evaluations` may be empty for the default.
void calibrateAndCompare(const std::filesystem::path& recording, const QString& evaluations,
                         const std::filesystem::path& study);
/// Learns a recording's rules in the window, uses them, and finds the command's results the same.
void learnTheRules(const std::filesystem::path& recording);
void rankStrategies(const Scenario& sheep, const QString& replicates);

} // namespace drover::test
