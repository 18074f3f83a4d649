#include "ui/figures/report.h"

#include "analysis/study/result_folder.h"
#include "core/base/safe_file.h"
#include "core/base/text.h"
#include "ui/figures/figure_export.h"
#include "ui/figures/html.h"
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
th:not([align]), td:not([align]) { text-align: left } td table { margin: .3em 0 }
th, td { vertical-align: top; padding: .15em .6em; border-bottom: 1px solid #ddd }
.warning { border-left: 4px solid #d55e00; padding-left: .6em }
</style>
)";

std::string escaped(const std::string& text) {
    return QString::fromStdString(text).toHtmlEscaped().toStdString();
}

std::string element(const char* tag, const std::string& text) {
    return fmt::format("<{0}>{1}</{0}>\n", tag, escaped(text));
}

std::string sentencesHtml(const std::string& text, const Catalog& catalog) {
    return htmlOf(text, catalog, [](const QString&, const QString& label) { return "<i>" + label + "</i>"; })
        .toStdString();
}

std::string warningsHtml(const Warnings& warnings, const Catalog& catalog) {
    std::string html;
    for (const Warning& warning : warnings)
        html += fmt::format("<p class=\"warning\">{}</p>\n", sentencesHtml(warning.text, catalog));
    return html;
}

std::string tableHtml(Table table) {
    for (std::string& column : table.columns) column = inWords(column);
    return htmlOf(table, mostRowsOnThePage).toStdString() +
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
    const Catalog catalog = results.evaluator.study().parameters();
    std::string html = pageStart + element("title", title) + "</head><body>\n" + element("h1", title) +
                       warningsHtml(warnings, catalog) + element("h2", "Methods") + element("p", methodsOf(chapters));
    for (const PaperFigure& figure : results.evaluator.study().figures)
        if (const std::optional<Sheet> sheet = sheetOf(figure, results))
            html += element("h2", figure.name) + imageHtml(*sheet, figure.name);
    for (const Chapter& chapter : chapters) {
        html += element("h2", chapter.title) + warningsHtml(chapter.warnings, catalog) + "<table>";
        for (const Fact& fact : chapter.facts)
            if (!fact.text.empty())
                html += fmt::format("<tr>{}<td>{}{}</td></tr>\n", element("th", fact.label),
                                    sentencesHtml(fact.text, catalog), htmlOf(fact.table).toStdString());
        html += "</table>\n";
        for (const Figure& figure : chapter.figures)
            if (figure.panels.empty()) html += imageHtml(Sheet({figure}), figure.title);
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
