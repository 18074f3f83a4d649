#pragma once

#include "analysis/law/checks.h"

namespace drover {

/// Sentences for a paper on the data, the samples and the fit. `checks` may be null.
std::vector<std::string> analysisMethods(const AnalysedRecording& data, const LawChecks* checks);

} // namespace drover
