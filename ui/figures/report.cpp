#include "ui/figures/report.h"

#include "analysis/study/result_folder.h"
#include "core/base/safe_file.h"
#include "core/base/text.h"
#include "ui/figures/figure_export.h"
#include "ui/figures/paper_figures.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr std::size_t mostRowsOnThePage = 200;
constexpr const char* pageStart = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 16px/1.5 sans-serif; max-width: 70em; margin: 2em auto; padding: 0 1em; color: #111; background: #fff }
figure { display: inline-block; vertical-align: top; margin: .5em 1em 1em 0; max-width: 100%; width: 31em }
h2 + figure { width: 50em } img { width: 100% } figcaption { font-size: 85% }
table { border-collapse: collapse; margin: 1em 0; display: block; overflow-x: auto }
th, td { text-align: left; vertical-align: top; padding: .15em .6em; border-bottom: 1px solid #ddd }
.warning { border-left: 4px solid #d55e00; padding-left: .6em }
</style>
)";

std::string escaped(const std::string& text) {
    return QString::fromStdString(text).toHtmlEscaped().toStdString();
}

std::string element(const char* tag, const std::string& text) {
    return fmt::format("<{0}>{1}</{0}>\n", tag, escaped(text));
}

std::string warningsHtml(const Warnings& warnings) {
    std::string html;
    for (const Warning& warning : warnings) html += fmt::format("<p class=\"warning\">{}</p>\n", escaped(warning.text));
    return html;
}

std::string tableHtml(const Table& table) {
    if (table.rows.empty()) return {};
    std::string html = "<table><tr>";
    for (const std::string& column : table.columns) html += element("th", inWords(column));
    for (const auto& row : std::span(table.rows).first(std::min(mostRowsOnThePage, table.rows.size()))) {
        html += "</tr><tr>";
        for (const Table::Cell& cell : row) html += element("td", shortText(cell));
    }
    return html + "</tr></table>\n" +
           (table.rows.size() > mostRowsOnThePage
                ? element("p", fmt::format("The first {} of {}.", mostRowsOnThePage, counted(table.rows.size(), "row")))
                : "");
}

std::string imageHtml(const Sheet& sheet, const std::string& title) {
    return fmt::format("<figure><img alt=\"{}\" src=\"data:image/svg+xml;base64,{}\">{}</figure>\n", escaped(title),
                       sheet.bytes("svg").toBase64().toStdString(), element("figcaption", sheet.caption()));
}

} // namespace

std::string reportOf(const Results& results, const std::string& title, const Warnings& warnings) {
    const std::vector<Chapter> chapters = results.chapters();
    std::string html = pageStart + element("title", title) + "</head><body>\n" + element("h1", title) +
                       warningsHtml(warnings) + element("h2", "Methods") + element("p", methodsOf(chapters));
    for (const PaperFigure& figure : results.evaluator.study().figures)
        if (const std::optional<Sheet> sheet = sheetOf(figure, results))
            html += element("h2", figure.name) + imageHtml(*sheet, figure.name);
    for (const Chapter& chapter : chapters) {
        html += element("h2", chapter.title) + warningsHtml(chapter.warnings) + "<table>";
        for (const Fact& fact : chapter.facts)
            if (!fact.text.empty())
                html += fmt::format("<tr>{}{}</tr>", element("th", fact.label), element("td", fact.text));
        html += "</table>\n";
        for (const Figure& figure : chapter.figures) html += imageHtml(Sheet({figure}), figure.title);
        for (const Table& table : chapter.reportTables) html += tableHtml(table);
    }
    html += element("h2", "Sources to cite") + "<ul>\n";
    for (const std::string& source : sourcesToCite(chapters)) html += element("li", source);
    return html + "</ul></body></html>\n";
}

Json writeReport(const Results& results, const std::string& title, Warnings warnings, ResultFolder& out,
                 std::span<const std::string> formats) {
    const Study& study = results.evaluator.study();
    const std::vector<Chapter> chapters = results.chapters();
    for (const Chapter& chapter : chapters)
        exportFigures(chapter.figures, out, chapter.folder, formats, study.settings);
    append(warnings, writePaperFigures(results, out, formats));
    out.write("report.html", reportOf(results, title, warnings));
    Json summary = summaryOf(chapters, warnings);
    out.writeLast("summary.json", toText(summary));
    return summary;
}

} // namespace drover
