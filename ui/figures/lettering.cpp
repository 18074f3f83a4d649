#include "ui/figures/lettering.h"

#include <QTextLayout>

namespace drover {

QFont fontFor(QFont font, TextLine::Kind kind) {
    font.setBold(kind == TextLine::Kind::bold);
    return font;
}

Lettering::Lettering(const QFont& font, TextLine::Kind kind)
    : font_(fontFor(font, kind)), metrics_(font_), kind_(kind) {}

double Lettering::widthOf(const QString& text) const {
    double widest = 0;
    for (const QString& line : text.split('\n')) widest = std::max(widest, metrics_.horizontalAdvance(line));
    return widest;
}

double Lettering::heightOf(const QString& text) const {
    return text.isEmpty() ? 0 : lineHeight() * static_cast<double>(text.count('\n') + 1);
}

QString Lettering::wrapped(const QString& text, double width, bool whole) const {
    QString plain = text.simplified();
    if (widthOf(plain) <= width) return plain;
    QTextLayout layout(plain, font_);
    QTextOption option;
    option.setWrapMode(whole ? QTextOption::WordWrap : QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(true);
    layout.setTextOption(option);
    QStringList lines;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(std::max(width, lineHeight()));
        lines.append(plain.mid(line.textStart(), line.textLength()).trimmed());
    }
    layout.endLayout();
    return lines.join('\n');
}

void Lettering::set(std::vector<TextLine>& lines, const QString& text, double x, double top, double side) const {
    for (const QString& line : text.split('\n', Qt::SkipEmptyParts)) {
        lines.push_back({{x - side * widthOf(line), top + metrics_.ascent()}, line, kind_});
        top += lineHeight();
    }
}

void Lettering::setUpright(std::vector<TextLine>& lines, const QString& text, double left, double y,
                           double side) const {
    for (const QString& line : text.split('\n', Qt::SkipEmptyParts)) {
        lines.push_back({{left + metrics_.ascent(), y + side * widthOf(line)}, line, TextLine::Kind::upright});
        left += lineHeight();
    }
}

} // namespace drover
