#pragma once

#include "ui/figures/drawn_chart.h"

#include <qcustomplot.h>

namespace drover {

/// The layer of all that is drawn in the axes' coordinates.
inline constexpr const char* dataLayer = "data";

struct SeriesLook {
    QPen line = Qt::NoPen;
    QBrush fill = Qt::NoBrush;
    QCPScatterStyle mark;
};

/// Something of Drover's own among the data.
class DataLayer : public QCPLayerable {
public:
    explicit DataLayer(QCustomPlot* plot) : QCPLayerable(plot, dataLayer) {}

protected:
    QRect clipRect() const override { return parentPlot()->axisRect()->rect(); }
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }
    QPointF pixelOf(Vec2 point) const {
        return {parentPlot()->xAxis->coordToPixel(point.x), parentPlot()->yAxis->coordToPixel(point.y)};
    }
};

/// Map cells as rectangles. Unlike QCPColorMap it stays a vector in PDF and SVG, and its memory follows the cells.
class SquareLayer : public DataLayer {
public:
    SquareLayer(QCustomPlot* plot, std::vector<Square> cells, double size, const QColor& masked)
        : DataLayer(plot), cells_(std::move(cells)), size_(size), masked_(masked) {}

    /// Null if there is none.
    const Square* cellAt(Vec2 point) const;

protected:
    void draw(QCPPainter* painter) override;

private:
    std::vector<Square> cells_;
    double size_;
    QColor masked_;
};

class StrokeLayer : public DataLayer {
public:
    StrokeLayer(QCustomPlot* plot, std::vector<std::array<Vec2, 2>> strokes, QPen pen)
        : DataLayer(plot), strokes_(std::move(strokes)), pen_(std::move(pen)) {}

protected:
    void draw(QCPPainter* painter) override;

private:
    std::vector<std::array<Vec2, 2>> strokes_;
    QPen pen_;
};

/// The text, the legend and the colour bar. QCustomPlot's own neither wrap nor give way, and its colour bar is a
/// picture.
class FrameLayer : public QCPLayerable {
public:
    FrameLayer(QCustomPlot* plot, const QFont& font, const ChartStyle& style)
        : QCPLayerable(plot, "legend"), font_(font), background_(style.background), text_(style.text) {}

    FrameLayout layout;
    std::vector<SeriesLook> looks; ///< of each entry of the legend
    Colour (*colourAt)(double) = nullptr;

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }
    void draw(QCPPainter* painter) override;

private:
    void drawBar(QCPPainter& painter) const;

    QFont font_;
    QColor background_;
    QColor text_;
};

} // namespace drover
