#include "ui/figures/html.h"

#include "core/base/text.h"

#include <QObject>
#include <QRegularExpression>

namespace drover {
namespace {

/// With keys for the command line's flags, and "set KEY to VALUE" for its way of giving one.
QString withoutFlags(QString text) {
    static const std::vector<std::pair<QRegularExpression, QString>> rules{
        {QRegularExpression(R"(--columns (\S+)( \(import\.columns\))?)"), R"(--set import.columns=\1)"},
        {QRegularExpression(R"((?:, such as|,? as with| with) --set ([\w.]+)=)"), R"(, by setting \1 to )"},
        {QRegularExpression(R"((?:give )?--set ([\w.]+)=)"), R"(set \1 to )"},
        {QRegularExpression(R"((?:give )?--set '([\w.]+)=([^']*)')"), R"(set \1 to \2)"},
        {QRegularExpression(R"(--(scale|fps)\b)"), R"(import.\1)"}};
    for (const auto& [pattern, words] : rules) text.replace(pattern, words);
    return text;
}

QString asHtml(const std::string& text) {
    return QString::fromStdString(text).toHtmlEscaped();
}

} // namespace

QString htmlOf(const std::string& sentences, const Catalog& catalog,
               const std::function<QString(const QString& key, const QString& label)>& named) {
    static const QRegularExpression keys(R"((?<![\w./"])(?:[a-z]+\.[a-z_]+|--like)(?![\w/"]))");
    static const QRegularExpression beforeUnit(R"((\d) (%|s\b|m\b))");
    const QString text =
        withoutFlags(QString::fromStdString(sentences)).replace(beforeUnit, "\\1\u00A0\\2"); // no line breaks there
    QString html;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : keys.globalMatch(text)) {
        const QString key = match.captured().remove("--");
        if (key != "like" && findParameter(catalog, key.toStdString()) == nullptr) continue;
        html += text.mid(done, match.capturedStart() - done).toHtmlEscaped() +
                named(key, key == "like" ? QObject::tr("Start like the recording")
                                         : asHtml(labelOf(catalog, key.toStdString())));
        done = match.capturedEnd();
    }
    return html + text.mid(done).toHtmlEscaped();
}

QString htmlOf(const Table& table, std::size_t mostRows) {
    if (table.rows.empty()) return {};
    const auto rows = std::span(table.rows).first(std::min(mostRows, table.rows.size()));
    std::vector<bool> ofNumbers(table.columns.size());
    for (const auto& row : rows)
        for (std::size_t c = 1; c < row.size(); ++c) ofNumbers[c] = ofNumbers[c] || parseNumber(shortText(row[c]));
    const auto cell = [&](const char* tag, std::size_t column, const std::string& text) {
        return QString(R"(<%1 align="%2" style="padding-right: 8px">%3</%1>)")
            .arg(tag, ofNumbers[column] ? "right" : "left", asHtml(text));
    };
    QString html = "<table><tr>";
    for (std::size_t c = 0; c < table.columns.size(); ++c) html += cell("th", c, table.columns[c]);
    for (const auto& row : rows) {
        html += "</tr><tr>";
        for (std::size_t c = 0; c < row.size(); ++c) html += cell("td", c, shortText(row[c]));
    }
    return html + "</tr></table>";
}

} // namespace drover
