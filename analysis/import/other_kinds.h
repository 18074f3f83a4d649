#pragma once

#include "analysis/import/tables/import_settings.h"
#include "analysis/recording/recording.h"

namespace drover {

/// `settings` with the dogs and the shepherds that `read` shows by its classes or its ids; none if it shows no more
/// than they name. Throws NeedsSettings for a class that has only a number.
std::optional<ImportSettings> withKindsFound(const Recording& read, ImportSettings settings);

} // namespace drover
