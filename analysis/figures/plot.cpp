#include "analysis/figures/plot.h"

#include "core/base/text.h"

namespace drover {
namespace {

using Style = Series::Style;

Axis fitted(Axis axis, Range values, bool fromZero) {
    if (!axis.names.empty()) axis.range = {-0.6, static_cast<double>(axis.names.size()) - 0.4};
    if (std::isfinite(axis.range.size())) return axis;
    if (fromZero) values.include(0);
    axis.range = around(values);
    if (values.low == 0 && fromZero) axis.range.low = 0;
    return axis;
}

void drawSeries(Chart& chart, const Series& series, bool sideways) {
    std::vector<Vec2> lows;
    std::vector<Vec2> highs;
    for (std::size_t i = 0; i < series.intervals.size(); ++i) {
        const auto endAt = [&](double end) {
            return sideways ? Vec2{end, series.points[i].y} : Vec2{series.points[i].x, end};
        };
        lows.push_back(endAt(series.intervals[i].low));
        highs.push_back(endAt(series.intervals[i].high));
    }
    if (series.style == Style::band) {
        chart.band(lows, highs, series.colour, series.name);
    } else if (series.style == Style::histogram) {
        chart.histogram(series.points, series.colour, series.name);
    } else if (series.style == Style::line || series.style == Style::dashed) {
        chart.line(series.points, series.colour, series.name, series.style == Style::dashed);
    } else {
        chart.whiskers(lows, highs, series.colour);
        if (series.style == Style::joined) chart.line(series.points, series.colour);
        chart.points(series.points, series.colour, series.name, series.style == Style::hollow);
    }
}

void drawZeroLine(Chart& chart, Range east, Range north, bool sideways) {
    if ((sideways ? east : north).low >= 0) return;
    chart.whiskers(std::array{sideways ? Vec2{0, north.low} : Vec2{east.low, 0}},
                   std::array{sideways ? Vec2{0, north.high} : Vec2{east.high, 0}}, ink::grey);
}

void drawPlot(Chart& chart, Plot plot) {
    const bool sideways = !plot.y.names.empty();
    Range east = Range::none();
    Range north = Range::none();
    const auto include = [](Range& range, double& value) {
        if (std::isinf(value)) value = missing;
        range.include(value);
    };
    for (Series& series : plot.series) {
        for (Vec2& point : series.points) {
            include(east, point.x);
            include(north, point.y);
        }
        for (Range& interval : series.intervals)
            for (double* end : {&interval.low, &interval.high}) include(sideways ? east : north, *end);
    }
    if (east.empty() || north.empty()) {
        chart.message(plot.whyEmpty);
        return;
    }
    const Axis x = fitted(plot.x, east, plot.showsZero && sideways);
    const Axis y = fitted(plot.y, north, plot.showsZero && !sideways);
    chart.axes(x, y);
    if (!plot.legendTitle.empty()) chart.legendTitle(plot.legendTitle);
    if (plot.showsZero) drawZeroLine(chart, x.range, y.range, sideways);
    for (Series& series : plot.series) {
        for (Vec2& point : series.points) point.x += series.dodge * x.range.size();
        if (!series.label.empty() || !series.inLegend) series.name = series.label;
        drawSeries(chart, series, sideways);
    }
}

void drawGrid(Chart& chart, const Grid& grid) {
    Range east = Range::none();
    Range north = Range::none();
    Range values = grid.range;
    bool any = false;
    for (const auto& [centre, value] : grid.cells) {
        for (const double side : {-0.5, 0.5}) {
            east.include(centre.x + side * grid.cell);
            north.include(centre.y + side * grid.cell);
        }
        if (!std::isfinite(value)) continue;
        any = true;
        values.include(value);
        if (grid.diverges) values.include(-value);
    }
    if (!any) {
        chart.message(grid.whyEmpty);
        return;
    }
    if (values.size() == 0 && grid.diverges) values = {-1, 1};
    const ColourScale scale(ScaleKind::linear, {values.low, values.high});
    const auto colourAt = grid.diverges ? divergingColour : scaleColour;
    std::vector<Square> squares;
    squares.reserve(grid.cells.size());
    for (const auto& [centre, value] : grid.cells)
        squares.push_back(
            {centre, std::isfinite(value) ? colourAt(scale.position(value)) : std::optional<Colour>(), value});
    chart.axes({grid.x.label, east, grid.x.names}, {grid.y.label, north, grid.y.names}, grid.x.names.empty());
    chart.squares(std::move(squares), grid.cell);
    chart.colourBar(scale, grid.label, colourAt);
}

Table::Cell placeOn(const Axis& axis, double value) {
    if (axis.names.empty()) return value;
    return axis.names[std::min(static_cast<std::size_t>(std::lround(std::max(0.0, value))), axis.names.size() - 1)];
}

} // namespace

Figure figureOf(Plot plot) {
    const auto kept = std::make_shared<const Plot>(std::move(plot));
    const auto numbers = [kept] {
        Table table{{"series", "x", "y", "low", "high", "x_is", "y_is"}};
        for (const Series& series : kept->series) {
            for (std::size_t i = 0; i < series.points.size(); ++i) {
                const Range interval = series.intervals.empty() ? Range() : series.intervals[i];
                table.rows.push_back({series.name, placeOn(kept->x, series.points[i].x),
                                      placeOn(kept->y, series.points[i].y), interval.low, interval.high, kept->x.label,
                                      kept->y.label});
            }
        }
        return table;
    };
    return {kept->name,    kept->title,
            kept->caption, [kept](Chart& chart) { drawPlot(chart, *kept); },
            numbers,       !kept->y.names.empty() || !kept->legendTitle.empty()};
}

Figure figureOf(Grid grid) {
    const auto kept = std::make_shared<const Grid>(std::move(grid));
    const auto numbers = [kept] {
        Table table{{"x", "y", "value", "x_is", "y_is", "value_is"}};
        for (const auto& [centre, value] : kept->cells)
            table.rows.push_back({placeOn(kept->x, centre.x), placeOn(kept->y, centre.y), value, kept->x.label,
                                  kept->y.label, kept->label});
        return table;
    };
    return {kept->name, kept->title,           kept->caption, [kept](Chart& chart) { drawGrid(chart, *kept); },
            numbers,    !kept->y.names.empty()};
}

Series curveOf(const SpreadCurve& curve, Range densities, std::string name, Colour colour, Series::Style style) {
    constexpr int pieces = 60;
    Series series{std::move(name), style, colour};
    for (int i = 0; i <= pieces; ++i) {
        const double density = std::lerp(densities.low, densities.high, 1.0 * i / pieces);
        series.points.push_back({density, curve.at(density)});
    }
    return series;
}

Series binsOf(const Fit& fit, std::string name, Colour colour, Series::Style style) {
    Series series{std::move(name), style, colour};
    for (const FitPoint& point : fit.points) series.points.push_back({point.density, point.spread});
    return series;
}

Series outlineOf(const Histogram& histogram, std::string name, Colour colour) {
    Series series{std::move(name), Style::histogram, colour};
    for (std::size_t bin = 0; bin < histogram.shares.size() + 2 && !histogram.shares.empty(); ++bin)
        series.points.push_back({histogram.low + (static_cast<double>(bin) - 0.5) * histogram.width,
                                 bin > 0 && bin <= histogram.shares.size() ? 100 * histogram.shares[bin - 1] : 0});
    return series;
}

Axis densityAxis(const Units& units) {
    return {withUnit("Local density ρ", units.densityLabel())};
}

} // namespace drover
