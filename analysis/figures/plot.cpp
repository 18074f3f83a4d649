#include "analysis/figures/plot.h"

#include "core/base/text.h"

#include <numeric>

namespace drover {
namespace {

using Style = Series::Style;

constexpr std::size_t crowdedPoints = 60;

/// All that is drawn along one axis.
struct Extent {
    Range range = Range::none();
    bool whole = true;

    void include(double& value) {
        if (std::isinf(value)) value = missing;
        range.include(value);
        whole = whole && !(value > std::floor(value));
    }
};

Axis fitted(Axis axis, Extent values, bool fromZero) {
    if (std::isfinite(axis.range.size())) return axis;
    if (!axis.names.empty()) return {axis.label, {-0.6, static_cast<double>(axis.names.size()) - 0.4}, axis.names};
    if (fromZero) values.range.include(0);
    axis.wholeNumbers = values.whole;
    axis.range = values.whole && values.range.size() == 0 ? Range{values.range.low - 1, values.range.low + 1}
                                                          : around(values.range);
    if (values.range.low == 0 && fromZero) axis.range.low = 0;
    return axis;
}

/// Each ink has a shape too, for readers who cannot tell the colours apart.
Marker markerOf(Colour colour) {
    if (colour == ink::vermilion) return Marker::square;
    if (colour == ink::green) return Marker::triangle;
    if (colour == ink::purple) return Marker::diamond;
    return colour == ink::yellow ? Marker::invertedTriangle : Marker::circle;
}

/// Of an interval of the `i`th point.
std::array<Vec2, 2> endsOf(const Series& series, std::size_t i, bool sideways) {
    const auto [low, high] = series.intervals[i];
    const Vec2 point = series.points[i];
    return sideways ? std::array{Vec2{low, point.y}, Vec2{high, point.y}}
                    : std::array{Vec2{point.x, low}, Vec2{point.x, high}};
}

std::vector<Vec2> bandOf(const Series& series, bool sideways) {
    std::vector<Vec2> outline;
    std::vector<Vec2> back;
    for (std::size_t i = 0; i <= series.intervals.size(); ++i) {
        if (const auto [low, high] =
                i < series.intervals.size() ? endsOf(series, i, sideways) : std::array{penUp, penUp};
            isFinite(low + high)) {
            outline.push_back(low);
            back.push_back(high);
        } else if (!back.empty()) {
            outline.insert(outline.end(), back.rbegin(), back.rend());
            outline.push_back(penUp);
            back.clear();
        }
    }
    return outline;
}

/// Through the centres of equal bins.
std::vector<Vec2> stepsOf(std::span<const Vec2> bins) {
    std::vector<Vec2> steps;
    for (std::size_t b = 1; b < bins.size(); ++b)
        for (const double height : {bins[b - 1].y, bins[b].y})
            steps.push_back({std::midpoint(bins[b - 1].x, bins[b].x), height});
    return steps;
}

void addMarks(std::vector<ChartLayer>& layers, const Series& series, ChartLayer marks, bool sideways) {
    ChartLayer whiskers{.colour = series.colour, .lineWidth = 1, .lineOpacity = 0.75};
    for (std::size_t i = 0; i < series.intervals.size(); ++i)
        if (const auto [low, high] = endsOf(series, i, sideways); isFinite(low + high))
            whiskers.points.insert(whiskers.points.end(), {low, high, penUp});
    if (!whiskers.points.empty()) layers.push_back(std::move(whiskers));
    if (series.style == Style::joined)
        layers.push_back({.points = series.points, .colour = series.colour, .lineWidth = 1.4});
    const bool crowded = series.points.size() > crowdedPoints;
    const bool hollow = series.style == Style::hollow;
    marks.marker = markerOf(series.colour);
    marks.markerSize = crowded ? 3.5 : 4.2;
    marks.lineWidth = crowded ? 0.6 : 1;
    marks.lineOpacity = crowded && !hollow ? 0 : 1;
    if (!hollow) marks.fillOpacity = crowded ? 0.5 : 1;
    marks.areValues = true;
    layers.push_back(std::move(marks));
}

void addLayers(std::vector<ChartLayer>& layers, const Series& series, bool sideways) {
    ChartLayer layer{series.points, series.colour,
                     !series.label.empty() || !series.inLegend ? series.label : series.name};
    switch (series.style) {
    case Style::band:
        layer = {
            .points = bandOf(series, sideways), .colour = layer.colour, .legend = layer.legend, .fillOpacity = 0.2};
        break;
    case Style::histogram:
        layer = {.points = stepsOf(series.points),
                 .colour = layer.colour,
                 .legend = layer.legend,
                 .lineWidth = 1.1,
                 .fillOpacity = 0.22,
                 .areValues = true};
        break;
    case Style::area: std::tie(layer.lineWidth, layer.fillOpacity) = std::pair{0.6, 0.45}; break;
    case Style::path: layer.lineWidth = 1.2; break;
    case Style::trail: std::tie(layer.lineWidth, layer.lineOpacity) = std::pair{0.6, 0.75}; break;
    case Style::line:
    case Style::dashed:
        layer.lineWidth = series.points.size() > 150 ? 0.9 : 1.4;
        layer.dashed = series.style == Style::dashed;
        layer.areValues = true;
        break;
    default: addMarks(layers, series, std::move(layer), sideways); return;
    }
    layers.push_back(std::move(layer));
}

Plot plotOf(const Grid& grid) {
    Plot plot{grid.name,
              grid.title,
              grid.caption,
              {grid.x.label, Range::none(), grid.x.names},
              {grid.y.label, Range::none(), grid.y.names},
              {},
              false,
              grid.whyEmpty,
              {},
              grid.source};
    Range values = grid.range;
    bool any = false;
    for (const auto& [centre, value] : grid.cells) {
        for (const double side : {-0.5, 0.5}) {
            plot.x.range.include(centre.x + side * grid.cell);
            plot.y.range.include(centre.y + side * grid.cell);
        }
        if (!std::isfinite(value)) continue;
        any = true;
        values.include(value);
        if (grid.diverges) values.include(-value);
    }
    if (values.size() == 0 && grid.diverges) values = {-1, 1};
    if (any)
        plot.map = {.isMap = grid.x.names.empty(),
                    .cells = grid.cells,
                    .cell = grid.cell,
                    .bar = ColourBar{{ScaleKind::linear, {values.low, values.high}}, grid.label, grid.diverges}};
    return plot;
}

Table::Cell placeOn(const Axis& axis, double value) {
    if (axis.names.empty()) return value;
    return axis.names[std::min(static_cast<std::size_t>(std::lround(std::max(0.0, value))), axis.names.size() - 1)];
}

Table tableOfCells(std::span<const std::pair<Vec2, double>> cells, const Axis& x, const Axis& y,
                   const std::string& label) {
    Table table{{"x", "y", "value", "x_is", "y_is", "value_is"}};
    for (const auto& [centre, value] : cells)
        table.rows.push_back({placeOn(x, centre.x), placeOn(y, centre.y), value, x.label, y.label, label});
    return table;
}

Table tableOf(const Plot& plot) {
    if (const std::optional<Surface>& surface = plot.map.surface) {
        std::vector<std::pair<Vec2, double>> cells;
        for (std::size_t c = 0; c < surface->values.size(); ++c)
            if (surface->opacity[c] > 0) cells.emplace_back(surface->grid.centreOf(c), surface->values[c]);
        return tableOfCells(cells, plot.x, plot.y, plot.map.bar.value().label);
    }
    Table table{{"series", "x", "y", "low", "high", "x_is", "y_is"}};
    for (const Series& series : plot.series) {
        for (std::size_t i = 0; i < series.points.size(); ++i) {
            const Range interval = series.intervals.empty() ? Range() : series.intervals[i];
            table.rows.push_back({series.name, placeOn(plot.x, series.points[i].x), placeOn(plot.y, series.points[i].y),
                                  interval.low, interval.high, plot.x.label, plot.y.label});
        }
    }
    return table;
}

} // namespace

Chart chartOf(Plot plot) {
    const bool sideways = !plot.y.names.empty();
    Extent east;
    Extent north;
    for (Series& series : plot.series) {
        for (Vec2& point : series.points) {
            east.include(point.x);
            north.include(point.y);
        }
        for (Range& interval : series.intervals)
            for (double* end : {&interval.low, &interval.high}) (sideways ? east : north).include(*end);
    }
    Chart chart{plot.caption, plot.source};
    if ((east.range.empty() || north.range.empty()) && !plot.map.bar) {
        chart.message = plot.whyEmpty.empty() ? " " : plot.whyEmpty;
        return chart;
    }
    const bool showsZero = plot.showsZero && !plot.map.isMap;
    chart.x = fitted(plot.x, east, showsZero && sideways);
    chart.y = fitted(plot.y, north, showsZero && !sideways);
    chart.y.downwards = sideways && !parseNumber(plot.y.names[0]);
    chart.map = std::move(plot.map);
    chart.legendTitle = plot.legendTitle;
    if (const Range x = chart.x.range, y = chart.y.range; showsZero && (sideways ? x : y).low < 0)
        chart.layers.push_back({.points = sideways ? std::vector<Vec2>{{0, y.low}, {0, y.high}}
                                                   : std::vector<Vec2>{{x.low, 0}, {x.high, 0}},
                                .colour = ink::grey,
                                .lineWidth = 1,
                                .lineOpacity = 0.75});
    for (Series& series : plot.series) {
        for (Vec2& point : series.points) point.x += series.dodge * chart.x.range.size();
        addLayers(chart.layers, series, sideways);
    }
    return chart;
}

Figure figureOf(Plot plot) {
    const auto kept = std::make_shared<const Plot>(std::move(plot));
    return {kept->name, kept->title, [kept] { return chartOf(*kept); }, [kept] { return tableOf(*kept); },
            !kept->y.names.empty() || !kept->legendTitle.empty()};
}

Figure figureOf(Grid grid) {
    const auto kept = std::make_shared<const Grid>(std::move(grid));
    return {kept->name, kept->title, [kept] { return chartOf(plotOf(*kept)); },
            [kept] { return tableOfCells(kept->cells, kept->x, kept->y, kept->label); }, !kept->y.names.empty()};
}

Figure slowFigure(std::string name, std::string title, const std::function<Plot()>& make) {
    return {.name = std::move(name),
            .title = std::move(title),
            .chart = [make] { return chartOf(make()); },
            .numbers = [make] { return tableOf(make()); },
            .slow = true};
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
