#pragma once

#include "analysis/figures/figure_settings.h"
#include "ui/document/document.h"

namespace drover {

/// What Drover chose for a setting that was left to it, by the results that are up to date; empty if that is not known.
std::string automaticValue(const Document& document, const std::string& key);

/// Whether anything says that the recording's animals are sheep, unless `marks` settles it.
bool showsSheep(const Recording& recording, Marks marks);

} // namespace drover
