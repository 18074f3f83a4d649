#pragma once

#include "analysis/law/checks.h"
#include "ui/figures/figure.h"

namespace drover {

/// For a subject that has a law: the null band, the slope with other things held fixed, the forms and their residuals,
/// the spread against speed, and the slope against each setting.
std::vector<Figure> checkFigures(const Analysed& subject, const LawChecks& checks);

} // namespace drover
