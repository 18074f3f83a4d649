#pragma once

#include "analysis/law/analysis.h"
#include "analysis/run/feedback.h"
#include "core/base/table.h"

namespace drover {

/// One row for each cell that an animal entered, masked or not.
Table cellTable(const CellMap& map, const Units& units);
/// One row for each point of a fit, with the line and its band there.
Table fitTable(const std::optional<Fit>& fit, const Units& units);
/// What else could have made a law, and whether that is ruled out.
Table guardTable(std::span<const Guard> guards);
Table frameTable(const Tracks& tracks, const Analysis& analysis);
/// A row for each place that is known, and one for the rest of each cause.
Table leftOutTable(const Recording& recording);

/// The gaps and suspect jumps.
Table flagTable(const Recording& recording, std::size_t most = SIZE_MAX);

/// The target, the input and both measured laws, at the density of each measured bin.
Table feedbackTable(const Feedback& feedback);

} // namespace drover
