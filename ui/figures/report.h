#pragma once

#include "analysis/study/evaluator.h"

namespace drover {

// Both need a QApplication.

/// One page that needs no other file: the figures, the tables, the methods and the sources. `warnings` are about the
/// study as a whole.
std::string reportOf(const Results& results, const std::string& title, const Warnings& warnings = {});

/// Completes a study's folder of results, whose chapters have been written: their figures, the study's own sheets, the
/// report and the summary, which it returns.
Json writeReport(const Results& results, const std::string& title, Warnings warnings, ResultFolder& out,
                 std::span<const std::string> formats);

} // namespace drover
