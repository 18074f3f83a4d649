#pragma once

#include "analysis/figures/figure.h"
#include "analysis/law/checks.h"

namespace drover {

/// For a subject that has a law: the null band, the slope with other things held fixed, the forms and their residuals,
/// the spread against speed, and the slope against each setting.
std::vector<Figure> checkFigures(const AnalysedRecording& subject, const LawChecks& checks);

} // namespace drover
