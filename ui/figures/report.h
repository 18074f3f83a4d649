#pragma once

#include "ui/figures/figure_sets.h"

namespace drover {

/// One page that needs no other file: the figures, the tables, the methods and the sources. Needs a QApplication.
std::string reportOf(const Results& results, const Study& study, const std::string& title);

/// Writes the study's own sheets to `folder`, in each of `formats`. Warns of a panel that no result gives.
Warnings exportPaperFigures(const Results& results, const Study& study, const std::filesystem::path& folder,
                            std::span<const std::string> formats);

} // namespace drover
