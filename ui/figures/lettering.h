#pragma once

#include "ui/figures/frame_layout.h"

#include <QFontMetricsF>

namespace drover {

/// Measures, wraps and sets text in one font.
class Lettering {
public:
    explicit Lettering(const QFont& font, TextLine::Kind kind = TextLine::Kind::plain);

    double lineHeight() const { return std::ceil(metrics_.height()); }
    /// Of its widest line.
    double widthOf(const QString& text) const;
    double heightOf(const QString& text) const;
    /// With line ends. A word that is longer than `width` is broken, unless words are to be kept `whole`.
    QString wrapped(const QString& text, double width, bool whole = false) const;
    QString elided(const QString& text, double width) const { return metrics_.elidedText(text, Qt::ElideRight, width); }
    /// Adds its lines from `top` down. `side` is 0 for lines that start at `x`, 0.5 for centred ones, and 1 for those
    /// that end there.
    void set(std::vector<TextLine>& lines, const QString& text, double x, double top, double side = 0) const;
    /// The same for text that reads upwards, from `left` on.
    void setUpright(std::vector<TextLine>& lines, const QString& text, double left, double y, double side) const;

private:
    QFont font_;
    QFontMetricsF metrics_;
    TextLine::Kind kind_;
};

QFont fontFor(QFont font, TextLine::Kind kind);

} // namespace drover
