#pragma once

#include "ui/figures/sheet.h"

namespace drover {

class ResultFolder;

/// writeFigures, drawn by Qt.
void exportFigures(std::span<const Figure> figures, ResultFolder& out, const std::filesystem::path& below,
                   std::span<const std::string> formats, const Settings& settings);

/// Does `work` under a QApplication that needs no display, for a program that has none.
void withoutDisplay(const std::function<void()>& work);

} // namespace drover
