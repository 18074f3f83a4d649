#pragma once

#include "analysis/study/figure_settings.h"
#include "ui/figures/figure.h"

#include <filesystem>

namespace drover {

inline const std::vector<std::string> figureFormats{"png", "pdf", "svg"};

/// Writes the figure, black on white, in the format that the file's ending names, and its numbers beside it as CSV.
/// Needs a QApplication, but no display. Throws Error.
void exportFigure(const Figure& figure, const std::filesystem::path& file, const FigureSettings& settings);

/// Each figure under its own name, in each of `formats`.
void exportFigures(std::span<const Figure> figures, const std::filesystem::path& folder,
                   std::span<const std::string> formats, const FigureSettings& settings);

/// Does `work` under a QApplication that needs no display, for a program that has none.
void withoutDisplay(const std::function<void()>& work);

} // namespace drover
