#pragma once

#include "analysis/figures/figure.h"
#include "ui/figures/colours.h"
#include "ui/figures/frame_layout.h"

class QCustomPlot;

namespace drover {

class FrameLayer;
class SquareLayer;
struct SeriesLook;

struct ChartStyle {
    QColor background = Qt::white;
    QColor text = Qt::black;
    bool grid = false;
    bool compact = false; ///< it stands in the window
    PanelSettings panel;
};

/// Draws a figure on a new QCustomPlot, and keeps that heavy header out of the rest.
class DrawnChart final : private Chart {
public:
    /// `frame` gives the font, the header and the legend's place. The figure fills in the rest.
    DrawnChart(QCustomPlot& plot, const Figure& figure, ChartFrame frame, ChartStyle style);

    /// With the ranges that show all of the data.
    const ChartFrame& frame() const { return frame_; }
    /// Before the plot is painted at that size. It shows the ranges of x and y that are `zoomedTo`, if any.
    const FrameLayout& place(QSize size, QMargins least = {}, const std::optional<std::array<Range, 2>>& zoomedTo = {});
    Vec2 valueAt(QPointF pixel) const;
    QPointF pixelOf(Vec2 value) const;
    /// In words: the nearest point or the cell there, or else the place itself. Empty outside the axes.
    QString readingAt(QPointF pixel) const;

private:
    bool compact() const override { return style_.compact; }
    void message(const std::string& text) override;
    void axes(const Axis& x, const Axis& y, bool isMap) override;
    void legendTitle(const std::string& text) override;
    void points(std::span<const Vec2> values, Colour colour, const std::string& name, bool hollow) override;
    void line(std::span<const Vec2> values, Colour colour, const std::string& name, bool dashed) override;
    void path(std::span<const Vec2> values, Colour colour, const std::string& name, bool thin) override;
    void label(Vec2 place, const std::string& text) override;
    void band(std::span<const Vec2> lower, std::span<const Vec2> upper, Colour colour,
              const std::string& name) override;
    void histogram(std::span<const Vec2> values, Colour colour, const std::string& name) override;
    void squares(std::vector<Square> cells, double size) override;
    void whiskers(std::span<const Vec2> from, std::span<const Vec2> to, Colour colour) override;
    void colourBar(const ColourScale& scale, const std::string& label, Colour (*colourAt)(double)) override;

    void addSeries(std::span<const Vec2> values, const SeriesLook& look, const std::string& name);
    void addToLegend(const SeriesLook& look, const std::string& name);
    /// What a logarithmic axis cannot show becomes `instead`.
    Vec2 showable(Vec2 value, double instead);
    QColor inkOf(Colour colour, int alpha = 255) const;

    QCustomPlot& plot_;
    ChartFrame frame_;
    ChartStyle style_;
    FrameLayer* frameLayer_;
    SquareLayer* squares_ = nullptr;
    std::vector<std::pair<std::string, std::vector<Vec2>>> readable_; ///< each series under its name
    Vec2 leastPositive_{infinity, infinity};
};

} // namespace drover
