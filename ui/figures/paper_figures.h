#pragma once

#include "analysis/study/evaluator.h"
#include "analysis/study/result_folder.h"
#include "ui/figures/sheet.h"

#include <optional>
#include <span>

namespace drover {

// The figures that a study keeps. All of these need a QApplication.

/// None if a panel is missing.
std::optional<Sheet> sheetOf(const PaperFigure& figure, const Results& results);

/// As `name` with each of the endings, and beside that its numbers, its caption and its methods.
void writeSheet(const Sheet& sheet, const std::string& methods, ResultFolder& out, const std::string& name,
                std::span<const std::string> formats);

/// Into the folder "figures". The warnings are of those that no result gives.
Warnings writePaperFigures(const Results& results, ResultFolder& out, std::span<const std::string> formats);
Warnings addFiguresToBundle(const Results& results, const std::filesystem::path& folder);

} // namespace drover
