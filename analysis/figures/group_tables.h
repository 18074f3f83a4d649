#pragma once

#include "analysis/groups/breakdown.h"
#include "core/base/table.h"

namespace drover {

/// The law and the measures of each trial that was measured.
Table trialTable(const Breakdown& breakdown);

/// The same of its conditions or its stretches, whose names stand in the column `kind`.
Table groupTable(const Breakdown& breakdown, const Grouping& grouping, const std::string& kind);

Table differenceTable(const Breakdown& breakdown, const Grouping& grouping);

/// A row for each id, or for each id in each trial.
Table animalTable(const Breakdown& breakdown, bool byTrial);

Table stateTable(const Breakdown& breakdown);

} // namespace drover
