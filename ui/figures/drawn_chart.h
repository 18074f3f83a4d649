#pragma once

#include "analysis/figures/figure.h"
#include "ui/figures/colours.h"
#include "ui/figures/frame_layout.h"

class QCustomPlot;

namespace drover {

class FrameLayer;
struct SeriesLook;

struct ChartStyle {
    QColor background = Qt::white;
    QColor text = Qt::black;
    bool grid = false;
    double picturePixels = 1; ///< to a pixel of the layout, for a picture within a PDF or an SVG
    PanelSettings panel;
};

/// Draws a chart on a new QCustomPlot, and keeps that heavy header out of the rest.
class DrawnChart {
public:
    /// `frame` gives the font, the header and the legend's place. The chart fills in the rest.
    DrawnChart(QCustomPlot& plot, Chart chart, ChartFrame frame, ChartStyle style);

    const Chart& chart() const { return chart_; }
    /// With the ranges that show all of the data.
    const ChartFrame& frame() const { return frame_; }
    /// Before the plot is painted at that size. It shows the ranges of x and y that are `zoomedTo`, if any.
    const FrameLayout& place(QSize size, QMargins least = {}, const std::optional<std::array<Range, 2>>& zoomedTo = {});
    Vec2 valueAt(QPointF pixel) const;
    QPointF pixelOf(Vec2 value) const;
    /// In words: the nearest point or the cell there, or else the place itself. Empty outside the axes.
    QString readingAt(QPointF pixel) const;

private:
    void add(const ChartLayer& layer);
    /// What a logarithmic axis cannot show becomes `instead`.
    Vec2 showable(Vec2 value, double instead);
    QColor inkOf(Colour colour, double opacity) const;

    QCustomPlot& plot_;
    Chart chart_;
    ChartFrame frame_;
    ChartStyle style_;
    FrameLayer* frameLayer_;
    Vec2 leastPositive_{infinity, infinity};
};

} // namespace drover
