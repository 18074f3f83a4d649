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

/// A chart's picture, its surface and its cells. The first two are made into one image that is as sharp as the output
/// needs. Unlike QCPColorMap's, the cells stay a vector in PDF and SVG.
class MapLayer : public DataLayer {
public:
    MapLayer(QCustomPlot* plot, const MapParts& map, const ChartStyle& style);

protected:
    void draw(QCPPainter* painter) override;

private:
    void drawPictures(QCPPainter& painter) const;

    const MapParts& map_;
    Raster surface_;
    QColor masked_;
    double picturePixels_;
};

/// QCPCurve fills only a curve without gaps.
class AreaLayer : public DataLayer {
public:
    AreaLayer(QCustomPlot* plot, std::vector<Vec2> outlines, const QBrush& fill)
        : DataLayer(plot), outlines_(std::move(outlines)), fill_(fill) {}

protected:
    void draw(QCPPainter* painter) override;

private:
    std::vector<Vec2> outlines_;
    QBrush fill_;
};

/// The text, the legend and the colour bar. QCustomPlot's own neither wrap nor give way, and its colour bar is a
/// picture.
class FrameLayer : public QCPLayerable {
public:
    FrameLayer(QCustomPlot* plot, const QFont& font, const ChartStyle& style)
        : QCPLayerable(plot, "legend"), font_(font), background_(style.background), text_(style.text) {}

    FrameLayout layout;
    std::vector<SeriesLook> looks; ///< of each entry of the legend
    std::optional<ColourBar> bar;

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
