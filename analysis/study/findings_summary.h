#pragma once

#include "analysis/study/results.h"
#include "analysis/study/summary.h"

namespace drover {

// The summaries and the tables of what goes beyond one analysis.

/// With `checks`, which may be null.
Json summaryOf(const AnalysedRecording& subject, const LawChecks* checks);
/// The first set's summary, with `distances`, `yardsticks`, `leadership`, and the second set's under `other`.
Json summaryOf(const Comparison& comparison);
/// With `distances`, which are those of the fitted trials, and `calibration`.
Json summaryOf(const Calibration& calibration, const Recording& recording);
Json summaryOf(const SweepResults& results);
/// The data's summary, with the `state_hash`, `distances`, `calibration` and `sweeps` of the other results.
Json summaryOf(const Results& results);

Table distanceTable(const Comparison& comparison);
Table leadershipTable(const Comparison& comparison);
Table parameterTable(const ModelFit& fit);
/// A row for each contender, set of trials and measure.
Table scoreTable(const Calibration& calibration);

} // namespace drover
