#pragma once

#include "analysis/import/tables/import_settings.h"
#include "analysis/recording/recording.h"

#include <string>
#include <vector>

namespace drover {

/// A recording that is part of a data set.
struct Part {
    std::string label; ///< becomes its trial or its id
    Recording recording;
};

/// Whether it is the path of a single animal, with or without an id.
bool holdsOneAnimal(const Recording& recording);

// Both throw Error if the parts differ in their units or their kind.

Recording mergeAsTrials(std::vector<Part> parts);
/// One herd, in which each part is the animal that its label names.
Recording mergeAsAnimals(std::vector<Part> parts, const ImportSettings& settings);

} // namespace drover
