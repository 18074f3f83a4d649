#pragma once

#include "analysis/figures/chart.h"
#include "ui/figures/colours.h"

#include <QColor>
#include <QFont>
#include <span>
#include <string>

class QCustomPlot;
class QCPAbstractPlottable;
class QCPLegend;

namespace drover {

struct ChartStyle {
    QColor background = Qt::white;
    QColor text = Qt::black;
    QFont font;
    bool compact = false; ///< in a pane, which is narrow and says in its own labels what a caption would
    bool titles = true;
    bool narrow = false; ///< a legend has two entries in a row, not four
    bool captions = true;
    std::string letter; ///< of a panel, before its title
    // Each of these replaces the figure's own, unless it is empty.
    std::string title;
    std::string xLabel;
    std::string yLabel;
};

/// Draws on a new QCustomPlot, and keeps that heavy header out of the rest.
class DrawnChart final : public Chart {
public:
    DrawnChart(QCustomPlot& plot, ChartStyle style);

    bool compact() const override { return style_.compact; }
    void title(const std::string& text) override;
    void caption(const std::string& text) override;
    void message(const std::string& text) override;
    void axes(const Axis& x, const Axis& y) override;
    void points(std::span<const Vec2> values, Colour colour, const std::string& name, bool hollow) override;
    void line(std::span<const Vec2> values, Colour colour, const std::string& name, bool dashed) override;
    void path(std::span<const Vec2> values, Colour colour, const std::string& name, bool thin) override;
    void label(Vec2 place, const std::string& text) override;
    void band(std::span<const Vec2> lower, std::span<const Vec2> upper, Colour colour,
              const std::string& name) override;
    void histogram(std::span<const Vec2> values, Colour colour, const std::string& name) override;
    void squares(std::vector<Square> cells, double size, bool equalAspect) override;
    void whiskers(std::span<const Vec2> from, std::span<const Vec2> to, Colour colour) override;
    void colourBar(const ColourScale& scale, const std::string& label, Colour (*colourAt)(double)) override;

private:
    void addText(const std::string& text, const QFont& font, const QColor& colour);
    void addToLegend(QCPAbstractPlottable* series, const std::string& name);

    QCustomPlot& plot_;
    ChartStyle style_;
    int textRows_ = 0;
    QCPLegend* legend_ = nullptr;
};

} // namespace drover
