#include "analysis/figures/compare_figures.h"

#include "analysis/figures/map_figure.h"
#include "analysis/figures/plot.h"
#include "analysis/figures/realism_figures.h"
#include "analysis/figures/side_by_side.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr std::array sideColours{ink::blue, ink::vermilion};

/// "real" and "simulated" where that tells them apart.
std::string sideName(const Comparison& comparison, std::size_t side) {
    const bool simulated = comparison.sides[side].tracks().simulated;
    if (simulated != comparison.sides[1 - side].tracks().simulated) return simulated ? "simulated" : "real";
    return side == 0 ? "first" : "second";
}

std::string bothOf(const Comparison& comparison) {
    return fmt::format("The {} herd is that of {}, and the {} one that of {}.", sideName(comparison, 0),
                       comparison.sides[0].recording->title(), sideName(comparison, 1),
                       comparison.sides[1].recording->title());
}

Figure distanceFigure(const Comparison& comparison) {
    Plot plot{"distances",
              "How far apart the two are in each measure",
              "A ring is the median distance between " + comparison.yardstickIs +
                  ". The two differ in a measure whose filled mark lies beyond the grey bar.",
              {"Distance (standard deviations)"},
              {},
              {{"yardstick", Series::Style::hollow, ink::grey}, {"distance", Series::Style::points, ink::vermilion}}};
    plot.source = bothOf(comparison);
    plot.series[0].label = "within the recording";
    plot.series[1].label = "between the two";
    for (const MeasureComparison& measure : comparison.measures) {
        if (std::isnan(measure.distance)) continue;
        const auto row = static_cast<double>(plot.y.names.size());
        plot.y.names.push_back(measure.label);
        plot.series[0].points.push_back({measure.yardstick.median, row});
        plot.series[0].intervals.push_back({0, measure.yardstick.high});
        plot.series[1].points.push_back({measure.distance, row});
    }
    return figureOf(plot);
}

std::vector<Figure> overviewOf(const Comparison& comparison) {
    const Units& units = comparison.sides[0].units();
    Plot laws{"laws", "Both laws", "Points are bins of equal count, and each line is fitted to those of its colour.",
              densityAxis(units), spreadAxis};
    laws.showsZero = false;
    Plot leaders{"leadership",
                 "Who leads, and from where",
                 "Points are means over the animals of all clips that lead as many others.",
                 {"Animals led"},
                 {withUnit("Ahead of the others", units.lengthLabel())}};
    laws.source = leaders.source = bothOf(comparison);
    leaders.whyEmpty = "Leadership needs ids, and over 40 frames in a clip.";
    for (std::size_t side = 0; side < 2; ++side) {
        if (const std::optional<Fit>& law = comparison.sides[side].analysis->law)
            laws.series.insert(laws.series.end(), {binsOf(*law, sideName(comparison, side), sideColours[side]),
                                                   curveOf({law->line}, law->densityRange(), "", sideColours[side])});
        const Leadership& own = comparison.leadership[side];
        leaders.series.push_back(
            {sideName(comparison, side), Series::Style::joined, sideColours[side], own.meanFrontness});
        leaders.caption +=
            fmt::format(" The correlation is {} in the {} set.", rounded(own.r, 2), sideName(comparison, side));
    }
    return {distanceFigure(comparison), figureOf(laws), figureOf(leaders)};
}

std::vector<Figure> distributionsOf(const Comparison& comparison) {
    std::vector<Figure> figures;
    for (const MeasureComparison& measure : comparison.measures) {
        const Histogram& longer = measure.histograms[measure.histograms[0].shares.empty() ? 1 : 0];
        if (longer.shares.empty()) continue;
        Plot plot{
            "both_" + measure.name,
            measure.label,
            fmt::format("The two distributions are {} standard deviations apart, against {} between {}.",
                        rounded(measure.distance, 2), rounded(measure.yardstick.median, 2), comparison.yardstickIs),
            {withUnit(measure.label, measure.unit), {0, longer.width * static_cast<double>(longer.shares.size())}},
            {"Share (%)"},
            {outlineOf(measure.histograms[0], sideName(comparison, 0), sideColours[0]),
             outlineOf(measure.histograms[1], sideName(comparison, 1), sideColours[1])}};
        plot.source = bothOf(comparison);
        figures.push_back(figureOf(std::move(plot)));
    }
    return figures;
}

std::vector<Figure> mapsOf(const Comparison& comparison, const FigureSettings& settings) {
    std::vector<Figure> figures;
    std::vector<Figure> differences;
    for (const MapFrame frame : {MapFrame::ground, MapFrame::herd}) {
        for (std::size_t side = 0; side < 2; ++side) {
            Figure& map = figures.emplace_back(mapFigure(comparison.sides[side], comparison.sides[1 - side], frame,
                                                         MapQuantity::deviation, settings, sideName(comparison, side)));
            map.name += side == 0 ? "_first" : "_second";
        }
        const bool ground = frame == MapFrame::ground;
        const auto [x, y] = mapAxes(frame, comparison.sides[0].units());
        Grid grid{ground ? "difference_map" : "herd_difference_map",
                  ground ? "Difference on the ground" : "Difference within the herd",
                  "Colour shows the difference in spread, in each cell that both herds visited often enough.",
                  x,
                  y,
                  comparison.sides[0].analysis->map(frame).cellSize};
        for (const CellDifference& cell : comparison.differenceOf(frame))
            grid.cells.emplace_back(cell.centre, cell.degrees);
        grid.label = fmt::format("Spread, {} − {} (°)", sideName(comparison, 1), sideName(comparison, 0));
        grid.diverges = true;
        grid.source = bothOf(comparison);
        grid.whyEmpty = "The two maps share no cell.";
        differences.push_back(figureOf(std::move(grid)));
    }
    figures.insert(figures.end(), differences.begin(), differences.end());
    return figures;
}

std::vector<Figure> surroundingsOf(const Comparison& comparison) {
    std::vector<Figure> figures;
    const auto [x, y] = mapAxes(MapFrame::herd, comparison.sides[0].units());
    for (const auto* planes : {&comparison.neighbours, &comparison.dogs}) {
        const bool dogs = planes == &comparison.dogs;
        Range both{0, 0};
        for (const Plane& plane : *planes)
            for (const double percent : plane.percents) both.include(percent);
        for (std::size_t side = 0; side < 2; ++side) {
            const Plane& plane = (*planes)[side];
            Grid grid{
                fmt::format("{}_{}", dogs ? "dog" : "neighbours", side == 0 ? "first" : "second"),
                fmt::format("{}, {}", dogs ? "Where the dog works" : "Where neighbours sit",
                            sideName(comparison, side)),
                dogs
                    ? "Colour shows how often the dog is at each place, with the herd at the centre and going up."
                    : "Colour shows how often a neighbour is at each place, with an animal at the centre and going up.",
                x,
                y,
                plane.cell,
                {},
                "Share in a cell (%)",
                both};
            for (std::size_t cell = 0; cell < plane.percents.size(); ++cell)
                grid.cells.emplace_back(plane.centreOf(cell), plane.percents[cell]);
            grid.whyEmpty = "This set has no dog.";
            grid.source = comparison.sides[side].recording->provenance();
            if (both.high > 0) figures.push_back(figureOf(std::move(grid)));
        }
    }
    return figures;
}

} // namespace

Figure sideBySideFigure(const Comparison& comparison, const FigureSettings& settings) {
    return sideBySideFigure({comparison.sides[0].recording, comparison.sides[1].recording},
                            {sideName(comparison, 0), sideName(comparison, 1)}, settings);
}

std::vector<Figure> compareFigures(const Comparison& comparison, CompareTopic topic, const FigureSettings& settings) {
    switch (topic) {
    case CompareTopic::overview: return overviewOf(comparison);
    case CompareTopic::distributions: return distributionsOf(comparison);
    case CompareTopic::motion: return realismFigures(comparison.realism);
    case CompareTopic::maps: return mapsOf(comparison, settings);
    default: return surroundingsOf(comparison);
    }
}

std::vector<Figure> compareFigures(const Comparison& comparison, const FigureSettings& settings) {
    std::vector<Figure> figures;
    for (const CompareTopic topic :
         {CompareTopic::overview, CompareTopic::distributions, CompareTopic::maps, CompareTopic::surroundings})
        std::ranges::move(compareFigures(comparison, topic, settings), std::back_inserter(figures));
    return figures;
}

} // namespace drover
