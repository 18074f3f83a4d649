#include "ui/controls/linked_text.h"

#include "ui/figures/html.h"

#include <QTextDocumentFragment>

namespace drover {
namespace {

QString linkTo(const QString& key, const QString& label) {
    return QString("<a href=\"%1\">%2</a>").arg(key, label);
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
    showFacts(std::array{Fact{.text = text.toStdString()}}, catalog);
}

void LinkedText::showFacts(std::span<const Fact> facts, const Catalog& catalog) {
    QString html;
    for (const auto& [label, sentences, table] : facts) {
        if (sentences.empty()) continue;
        const QString heading = QString::fromStdString(label + (label.ends_with('?') ? "" : ".")).toHtmlEscaped();
        html += paragraphsOf((html.isEmpty() ? "" : "\n\n") + (label.empty() ? "" : "<b>" + heading + "</b> ") +
                             htmlOf(sentences, catalog, linkTo)) +
                htmlOf(table);
    }
    setText(html.remove("<div></div>"));
    setTextInteractionFlags(html.contains("<a ") ? Qt::TextBrowserInteraction : Qt::TextSelectableByMouse);
}

void LinkedText::showWarnings(std::span<const Warning> warnings, const Catalog& catalog) {
    QStringList parts;
    for (const Warning& warning : warnings) {
        QString html = "⚠ " + htmlOf(warning.text, catalog, linkTo);
        const QString key = QString::fromStdString(warning.setting);
        if (findParameter(catalog, warning.setting) != nullptr && !html.contains("href=\"" + key))
            html += htmlOf(" See " + warning.setting + ".", catalog, linkTo);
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
