#pragma once

#include "analysis/figures/colours.h"
#include "analysis/figures/figure.h"

namespace drover {

struct Series {
    /// A path is a line that may turn back on itself, and a trail a thin one. An area is closed and filled.
    enum class Style : std::uint8_t { points, hollow, line, dashed, joined, histogram, band, path, trail, area };

    std::string name; ///< in the legend, unless it is empty
    Style style = Style::points;
    Colour colour = ink::blue;
    std::vector<Vec2> points;     ///< a NaN leaves a gap
    std::vector<Range> intervals; ///< of each point, if any: along x if the y axis has names, else along y
    double dodge = 0;             ///< the share of the x axis by which it is drawn aside, so that it hides no other
    std::string label;            ///< replaces `name` in the legend, but not among the figure's numbers
    bool inLegend = true;
};

/// A figure of series. An axis whose range is not finite takes it from them.
struct Plot {
    std::string name;
    std::string title;
    std::string caption;
    Axis x;
    Axis y;
    std::vector<Series> series;
    bool showsZero = true; ///< the axis of the values reaches it, and a line marks it if they lie on both sides
    std::string whyEmpty = "There is nothing to show.";
    std::string legendTitle;
    std::string source; ///< see Chart
    MapParts map;
};

/// A figure of coloured cells. An axis with names has a cell for each, at 0, 1, 2, ….
struct Grid {
    std::string name;
    std::string title;
    std::string caption;
    Axis x;
    Axis y;
    double cell = 1;
    std::vector<std::pair<Vec2, double>> cells; ///< a value that is not finite is masked
    std::string label;
    Range range = Range::none(); ///< that the colours cover, besides the values
    bool diverges = false;
    std::string whyEmpty = "There is nothing to show.";
    std::string source;
};

Chart chartOf(Plot plot);
Figure figureOf(Plot plot);
Figure figureOf(Grid grid);
/// One whose plot is made only when it is drawn. That plot needs no name and no title.
Figure slowFigure(std::string name, std::string title, const std::function<Plot()>& make);

/// In place of a figure.
inline Plot plotSaying(std::string text) {
    return {.whyEmpty = std::move(text)};
}

inline constexpr Vec2 penUp{missing, missing};

Series curveOf(const SpreadCurve& curve, Range densities, std::string name, Colour colour,
               Series::Style style = Series::Style::line);
Series binsOf(const Fit& fit, std::string name, Colour colour, Series::Style style = Series::Style::points);
Series outlineOf(const Histogram& histogram, std::string name, Colour colour);
Axis densityAxis(const Units& units);
inline const Axis spreadAxis{"Circular spread (°)"};

} // namespace drover
