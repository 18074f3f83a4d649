#include "ui/controls/linked_text.h"

#include <QRegularExpression>
#include <QTextDocumentFragment>

namespace drover {
namespace {

QString linkTo(const QString& key, const Catalog& catalog) {
    const QString label = key == "like" ? QObject::tr("Start like the recording")
                                        : QString::fromStdString(labelOf(catalog, key.toStdString()));
    return QString("<a href=\"%1\">%2</a>").arg(key, label.toHtmlEscaped());
}

/// With keys for the command line's flags, and "set KEY to VALUE" for its way of giving one.
QString withoutFlags(QString text) {
    static const std::vector<std::pair<QRegularExpression, QString>> rules{
        {QRegularExpression(R"(--columns (\S+)( \(import\.columns\))?)"), R"(--set import.columns=\1)"},
        {QRegularExpression(R"((?:, such as|,? as with| with) --set ([\w.]+)=)"), R"(, by setting \1 to )"},
        {QRegularExpression(R"((?:give )?--set ([\w.]+)=)"), R"(set \1 to )"},
        {QRegularExpression(R"(--(scale|fps)\b)"), R"(import.\1)"}};
    for (const auto& [pattern, words] : rules) text.replace(pattern, words);
    return text;
}

QString htmlOf(const QString& given, const Catalog& catalog) {
    static const QRegularExpression keys(R"((?<![\w./"])(?:[a-z]+\.[a-z_]+|--like)(?![\w/"]))");
    static const QRegularExpression beforeUnit(R"((\d) (%|s\b|m\b))");
    const QString text = withoutFlags(given).replace(beforeUnit, "\\1\u00A0\\2"); // no line breaks there
    QString html;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : keys.globalMatch(text)) {
        const QString key = match.captured().remove("--");
        if (key != "like" && findParameter(catalog, key.toStdString()) == nullptr) continue;
        html += text.mid(done, match.capturedStart() - done).toHtmlEscaped() + linkTo(key, catalog);
        done = match.capturedEnd();
    }
    return html + text.mid(done).toHtmlEscaped();
}

QString paragraphsOf(const QString& html) {
    return "<div>" + QString(html).replace("\n\n", "</div><div style=\"margin-top: 5px\">").replace('\n', "<br>") +
           "</div>";
}

} // namespace

LinkedText::LinkedText(const QString& objectName) {
    setObjectName(objectName);
    setTextFormat(Qt::RichText);
    setWordWrap(true);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setMinimumWidth(60); // a long unbroken name must not widen the window
}

void LinkedText::showText(const QString& text, const Catalog& catalog) {
    setText(paragraphsOf(htmlOf(text, catalog)));
    setTextInteractionFlags(this->text().contains("<a ") ? Qt::TextBrowserInteraction : Qt::TextSelectableByMouse);
}

void LinkedText::showWarnings(std::span<const Warning> warnings, const Catalog& catalog) {
    QStringList parts;
    for (const Warning& warning : warnings) {
        QString html = "⚠ " + htmlOf(QString::fromStdString(warning.text), catalog);
        const QString key = QString::fromStdString(warning.setting);
        if (findParameter(catalog, warning.setting) != nullptr && !html.contains("href=\"" + key))
            html += ' ' + QObject::tr("See %1.").arg(linkTo(key, catalog));
        parts.append(html);
    }
    setText(paragraphsOf(parts.join("\n\n")));
    setTextInteractionFlags(Qt::TextBrowserInteraction);
    setVisible(!warnings.empty());
}

QString LinkedText::plainText() const {
    return QTextDocumentFragment::fromHtml(text()).toPlainText();
}

} // namespace drover
