#pragma once

#include "ui/figures/drawn_chart.h"

#include <qcustomplot.h>

namespace drover {

/// The layer of all that is drawn in the axes' coordinates.
inline constexpr const char* dataLayer = "data";

/// Centred text that wraps to the width of the plot, which QCPTextElement does not.
class WrappedText : public QCPLayoutElement {
public:
    WrappedText(QCustomPlot* plot, QString text, const QFont& font, const QColor& colour)
        : QCPLayoutElement(plot), text_(std::move(text)), font_(font), colour_(colour) {}

    QSize minimumOuterSizeHint() const override { return {0, textHeight()}; }
    QSize maximumOuterSizeHint() const override { return {QWIDGETSIZE_MAX, textHeight()}; }

protected:
    void draw(QCPPainter* painter) override {
        painter->setFont(font_);
        painter->setPen(colour_);
        painter->drawText(rect().adjusted(inset, 0, -inset, 0), flags, text_);
    }

private:
    static constexpr int flags = Qt::AlignCenter | Qt::TextWordWrap | Qt::TextDontClip;
    static constexpr int inset = 10;

    int textHeight() const {
        const QRect room(0, 0, parentPlot()->viewport().width() - 3 * inset, 1000);
        return QFontMetrics(font_).boundingRect(room, flags, text_).height() + 2;
    }

    QString text_;
    QFont font_;
    QColor colour_;
};

/// Map cells as rectangles. Unlike QCPColorMap it stays a vector in PDF and SVG, and its memory follows the cells.
class SquareLayer : public QCPLayerable {
public:
    SquareLayer(QCustomPlot* plot, std::vector<Square> cells, double size, const QColor& masked)
        : QCPLayerable(plot, dataLayer), cells_(std::move(cells)), size_(size), masked_(masked) {}

protected:
    QRect clipRect() const override { return parentPlot()->axisRect()->rect(); }
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }

    void draw(QCPPainter* painter) override {
        const auto pixel = [this](Vec2 point) {
            return QPointF(parentPlot()->xAxis->coordToPixel(point.x), parentPlot()->yAxis->coordToPixel(point.y));
        };
        const Vec2 half{size_ / 2, -size_ / 2};
        for (const Square& cell : cells_) {
            const QRectF area(pixel(cell.centre - half), pixel(cell.centre + half));
            if (!area.intersects(clipRect())) continue;
            // The overlap closes the hairlines that PDF viewers show between rectangles.
            const double overlap = area.height() > 20 ? 0.8 : 0.3;
            painter->fillRect(area.adjusted(0, 0, overlap, overlap), cell.colour ? qColour(*cell.colour) : masked_);
        }
    }

private:
    std::vector<Square> cells_;
    double size_;
    QColor masked_;
};

/// Fills `bar` with a colour scale. QCPColorScale would put a picture into a PDF or an SVG.
class ColourStrip : public QCPLayerable {
public:
    ColourStrip(QCPAxisRect& bar, Colour (*colourAt)(double))
        : QCPLayerable(bar.parentPlot(), "main"), bar_(&bar), colourAt_(colourAt) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }

    void draw(QCPPainter* painter) override {
        constexpr int steps = 128;
        // Each reaches under the later ones, which leaves no hairlines.
        for (int step = 0; step < steps; ++step)
            painter->fillRect(QRectF(bar_->rect()).adjusted(1.0 * bar_->width() * step / steps, 0, 0, 0),
                              qColour(colourAt_((step + 0.5) / steps)));
    }

private:
    QCPAxisRect* bar_;
    Colour (*colourAt_)(double);
};

} // namespace drover
