#pragma once

#include "analysis/figures/figure_settings.h"
#include "ui/document/document.h"

namespace drover {

/// In words, by key.
using ChosenValues = std::map<std::string, std::string>;

/// What Drover chose for the settings that were left to it, as far as the results that are up to date tell.
ChosenValues automaticValues(const Document& document);

/// Whether anything says that the recording's animals are sheep, unless `marks` settles it.
bool showsSheep(const Recording& recording, Marks marks);

} // namespace drover
