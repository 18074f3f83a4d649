#include "ui/figures/paper_figures.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {

std::optional<Sheet> sheetOf(const PaperFigure& figure, const Results& results) {
    const std::vector<Figure> all = results.figures(figure.settings);
    std::vector<Figure> panels;
    for (const std::string& name : figure.panels) {
        const auto found = std::ranges::find(all, name, &Figure::name);
        if (found == all.end()) return std::nullopt;
        panels.push_back(*found);
    }
    return panels.empty() ? std::nullopt : std::optional(Sheet(panels, figure));
}

void writeSheet(const Sheet& sheet, const std::string& methods, ResultFolder& out, const std::string& name,
                std::span<const std::string> formats) {
    for (const std::string& format : formats)
        out.write(fmt::format("{}.{}", name, format), sheet.bytes(format).toStdString());
    for (const auto& [file, table] : sheet.numbers(name)) out.write(file, table);
    out.write(name + "_caption.txt", sheet.caption() + '\n');
    out.write(name + "_methods.txt", methods + '\n');
}

Warnings writePaperFigures(const Results& results, ResultFolder& out, std::span<const std::string> formats) {
    Warnings warnings;
    for (const PaperFigure& figure : results.evaluator.study().figures) {
        const std::optional<Sheet> sheet = sheetOf(figure, results);
        if (!sheet)
            warnings.push_back(
                {"figure_left_out",
                 fmt::format("The figure {} is left out, as no result of the study gives all of its panels.",
                             inQuotes(figure.name))});
        else if (!formats.empty())
            writeSheet(*sheet, methodsOf(results.chapters(), figure.panels), out, "figures/" + fileNameOf(figure.name),
                       formats);
    }
    return warnings;
}

Warnings addFiguresToBundle(const Results& results, const std::filesystem::path& folder) {
    ResultFolder out(folder, "a bundle", results.evaluator.study());
    out.addOnly();
    return writePaperFigures(results, out, figureFormats);
}

} // namespace drover
