#pragma once

#include "analysis/measure/colour_scale.h"
#include "core/base/vec2.h"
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

struct Axis {
    std::string label;
    Range range;
    std::vector<std::string> names; ///< of the places 0, 1, 2, …, in place of numbers; downwards on the y axis
};

struct Square {
    Vec2 centre;
    QColor colour; ///< invalid for a masked cell
};

/// The vocabulary of Drover's figures, drawn on a new QCustomPlot. It keeps that heavy header out of the rest.
/// A series with a name gets a line in the legend.
class Chart {
public:
    Chart(QCustomPlot& plot, ChartStyle style);

    bool compact() const { return style_.compact; }
    void title(const std::string& text);
    /// Under the title, and only in an exported figure.
    void caption(const std::string& text);
    /// In place of a plot that cannot be drawn.
    void message(const std::string& text);
    void axes(const Axis& x, const Axis& y);

    void points(std::span<const Vec2> values, const QColor& colour, const std::string& name = {}, bool hollow = false);
    void line(std::span<const Vec2> values, const QColor& colour, const std::string& name = {},
              Qt::PenStyle pen = Qt::SolidLine);
    void band(std::span<const Vec2> lower, std::span<const Vec2> upper, const QColor& colour,
              const std::string& name = {});
    /// A filled outline through the centres of equal bins.
    void histogram(std::span<const Vec2> values, const QColor& colour, const std::string& name = {});

    /// A map: it widens the axes so that a unit is equally long on both.
    void squares(std::vector<Square> cells, double size, bool equalAspect = true);
    /// A stroke from each of `from` to the same one of `to`.
    void whiskers(std::span<const Vec2> from, std::span<const Vec2> to, const QColor& colour);
    void colourBar(const ColourScale& scale, const std::string& label, QColor (*colourAt)(double) = scaleColour);

private:
    void addText(const std::string& text, const QFont& font, const QColor& colour);
    void addToLegend(QCPAbstractPlottable* series, const std::string& name);

    QCustomPlot& plot_;
    ChartStyle style_;
    int textRows_ = 0;
    QCPLegend* legend_ = nullptr;
};

} // namespace drover
