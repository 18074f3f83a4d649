#pragma once

#include "analysis/figures/figure.h"
#include "analysis/law/checks.h"
#include "analysis/law/power.h"

namespace drover {

/// For a subject that has a law: the null band, the slope with other things held fixed, the forms and their residuals,
/// the spread against speed, and the slope against each setting.
std::vector<Figure> checkFigures(const AnalysedRecording& subject, const LawChecks& checks);

/// How much recording would find effects about that size.
Table powerTable(const Power& power, double effect, const Units& units);
Figure powerFigure(const AnalysedRecording& subject, const Power& power);

} // namespace drover
