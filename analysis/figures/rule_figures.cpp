#include "analysis/figures/rule_figures.h"

#include "analysis/figures/plot.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

namespace {

constexpr double fewestInACell = 30;

std::string bandIs(const Learning& learning) {
    return fmt::format("leaving out each of {}",
                       counted(learning.found.units, learning.found.unitsAreTrials ? "trial" : "block"));
}

/// If it is a response to neighbours: the same to strangers, and whether the difference is supported.
void addStrangers(Plot& plot, const RuleResponse& curve, const RuleFindings& found) {
    const auto test = std::ranges::find(found.herd.topics, curve.name, &TopicTest::key);
    if (test == found.herd.topics.end()) return;
    plot.series.back().label = "neighbours";
    Series& strangers = plot.series.emplace_back(Series{"strangers", Series::Style::dashed, ink::grey});
    for (const ResponsePoint& point : curve.points)
        strangers.points.push_back({point.at.x, point.value.value - point.beyond.value});
    plot.caption =
        fmt::format("{}{} Strangers were at the same place at another time. {}",
                    test->helps() ? "This interaction is supported." : "This interaction is not supported.",
                    found.hasCommonCause ? " The curve is what neighbours add to the herd's mean." : "", plot.caption);
    if (!test->helps()) plot.title += " (not supported)";
}

} // namespace

Table responseTable(std::span<const RuleResponse> responses) {
    Table table{{"rule", "series", "x", "y", "value", "low", "high", "samples", "x_is", "value_is", "beyond_strangers",
                 "beyond_low", "beyond_high"}};
    for (const RuleResponse& response : responses)
        for (const ResponsePoint& point : response.points)
            table.rows.push_back({response.name, response.series, point.at.x, point.at.y, point.value.value,
                                  point.value.interval().low, point.value.interval().high, point.samples,
                                  response.xLabel, response.valueLabel, point.beyond.value, point.beyond.interval().low,
                                  point.beyond.interval().high});
    return table;
}

std::vector<Figure> responseCurveFigures(const Learning& learning) {
    std::vector<Figure> figures;
    const std::vector<RuleResponse>& all = learning.found.responses;
    for (auto first = all.begin(); first != all.end() && first->cell == 0;) {
        const std::vector<RuleResponse> curves(
            first, std::find_if(first, all.end(), [&](const RuleResponse& one) { return one.name != first->name; }));
        std::vector<std::string> counts;
        for (const ResponsePoint& point : first->points)
            counts.push_back(withCommas(static_cast<std::size_t>(point.samples)));
        Plot plot{first->name,
                  first->title,
                  fmt::format("The band is 95 %, from {}. Behind the points are {} observations.", bandIs(learning),
                              joined(counts, "; ")),
                  {first->xLabel},
                  {first->valueLabel}};
        for (std::size_t c = 0; c < curves.size(); ++c) {
            Series band{.style = Series::Style::band, .colour = ink::cycle(c)};
            for (const ResponsePoint& point : curves[c].points) {
                band.points.push_back({point.at.x, point.value.value});
                band.intervals.push_back(point.value.interval());
            }
            plot.series.insert(plot.series.end(),
                               {band, {curves[c].series, Series::Style::joined, band.colour, band.points}});
        }
        addStrangers(plot, *first, learning.found);
        figures.emplace_back(figureOf(std::move(plot))).numbers = [curves] { return responseTable(curves); };
        first += std::ssize(curves);
    }
    return figures;
}

std::vector<Figure> responseMapFigures(const Learning& learning) {
    std::vector<Figure> figures;
    for (const RuleResponse& map : learning.found.responses) {
        if (map.cell == 0) continue;
        Grid grid{.name = map.name,
                  .title = map.title,
                  .x = {map.xLabel},
                  .y = {withUnit("Ahead", learning.scenario.read<RunSettings>().units().lengthLabel())},
                  .cell = map.cell,
                  .label = map.valueLabel,
                  .diverges = true};
        std::vector<ResponsePoint> shown;
        for (const ResponsePoint& cell : map.points) {
            const bool enough = cell.samples >= fewestInACell && !std::isnan(cell.value.margin);
            grid.cells.emplace_back(cell.at, enough ? cell.value.value : missing);
            if (enough) shown.push_back(cell);
        }
        grid.caption = fmt::format("The animal is at the centre, going up. A typical cell has {} observations and a 95 "
                                   "% band of ± {}, from {}. Small grey squares have too few.",
                                   rounded(quantile(shown, &ResponsePoint::samples, 0.5), 2),
                                   rounded(quantile(
                                               shown, [](const ResponsePoint& cell) { return cell.value.margin; }, 0.5),
                                           2),
                                   bandIs(learning));
        if (shown.empty()) grid.caption.clear();
        grid.whyEmpty = "No cell has enough observations.";
        figures.emplace_back(figureOf(std::move(grid))).numbers = [map] { return responseTable({&map, 1}); };
    }
    return figures;
}

Figure arenaFigure(const Learning& learning) {
    std::vector<Outline> walls{outlineOf(learning.arena.outline.at(0))};
    for (const Obstacle& hole : learning.arena.holes) walls.push_back(outlineOf(hole));
    for (Outline& wall : walls) {
        for (Vec2& corner : wall) corner += learning.arena.origin;
        wall.push_back(wall.front());
    }
    const Units units = learning.scenario.read<RunSettings>().units();
    Plot plot{"arena",
              "The arena",
              fmt::format("Dots are a sample of the recorded positions, which lie within {}.",
                          learning.arena.description(units)),
              {withUnit("x", units.lengthLabel())},
              {withUnit("y", units.lengthLabel())},
              {{.name = "recorded positions", .points = learning.visited}}};
    plot.map.isMap = true;
    for (const Outline& wall : walls)
        plot.series.push_back({&wall == walls.data() ? "walls" : "", Series::Style::path, ink::vermilion, wall});
    Figure figure = figureOf(std::move(plot));
    figure.numbers = [walls] {
        Table table{{"wall", "x", "y"}};
        for (std::size_t w = 0; w < walls.size(); ++w)
            for (const Vec2 corner : walls[w])
                table.rows.push_back({w == 0 ? "arena" : fmt::format("hole {}", w), corner.x, corner.y});
        return table;
    };
    return figure;
}

std::vector<Figure> evidenceFigures(const Learning& learning) {
    const RuleFindings& found = learning.found;
    Plot terms{"terms",
               "What improves prediction",
               fmt::format("Other animals are set against strangers, who were at the same place at another time. The "
                           "intervals are 95 %, from {}.",
                           bandIs(learning)),
               {"Error of prediction removed (%)"},
               {},
               {{"herd"}, {"dog", Series::Style::points, ink::vermilion}}};
    const auto add = [&](std::size_t series, const TopicTest& test) {
        const Estimate& gain = test.gain;
        if (std::isnan(gain.value)) return;
        terms.series[series].points.push_back({100 * gain.value, static_cast<double>(terms.y.names.size())});
        terms.series[series].intervals.push_back(Estimate{100 * gain.value, 100 * gain.margin}.interval());
        terms.y.names.emplace_back(TopicWords::of(test).brief);
    };
    for (const TopicTest& test : found.herd.topics) add(0, test);
    add(0, found.density);
    for (const TopicTest& test : found.dog.topics) add(1, test);
    if (found.dog.topics.empty()) terms.series.pop_back();

    Plot interval{"interval",
                  "The choice of interval",
                  learning.intervalSentence(),
                  {withUnit("Interval", learning.scenario.read<RunSettings>().timeUnit)},
                  {"Share or correlation"},
                  {{"jitter", Series::Style::joined, ink::vermilion},
                   {"unchanged", Series::Style::joined, ink::green},
                   {"smoothness", Series::Style::joined, ink::purple},
                   {"memory", Series::Style::joined, ink::blue}}};
    for (const IntervalTrial& trial : learning.interval.tried)
        for (std::size_t series = 0;
             const double value : {trial.jitterShare, trial.straightShare, trial.smoothness, trial.memory})
            interval.series[series++].points.push_back({trial.time, value});
    interval.series.push_back({"chosen",
                               Series::Style::dashed,
                               ink::grey,
                               {{learning.interval.chosen.time, 0}, {learning.interval.chosen.time, 1}}});
    return {figureOf(std::move(terms)), figureOf(std::move(interval))};
}

} // namespace drover
