#include "analysis/figures/calibration_figures.h"

#include "analysis/figures/plot.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

Figure intervalsFigure(const ModelFit& fit) {
    Plot plot{"intervals",
              "How well each number is known",
              "Each fitted number with its 90 % interval. It counts as well known if that covers under half of the "
              "range that was searched.",
              {"Place in the range searched (%)", {-2, 102}},
              {},
              {{"well known"}, {"poorly known", Series::Style::hollow, ink::grey}}};
    for (const FittedValue& value : fit.values) {
        const auto place = [&](double at) { return 100 * (at - value.searched.low) / value.searched.size(); };
        Series& series = plot.series[value.pinned ? 0 : 1];
        series.points.push_back({place(value.value), static_cast<double>(plot.y.names.size())});
        series.intervals.push_back({place(value.interval.low), place(value.interval.high)});
        plot.y.names.push_back(value.label);
    }
    return figureOf(std::move(plot));
}

Figure tradeOffFigure(const ModelFit& fit, std::size_t rank) {
    const TradeOff& pair = fit.tradeOffs[rank];
    const FittedValue& across = fit.values[pair.first];
    const FittedValue& up = fit.values[pair.second];
    const auto factorOf = [](const FittedValue& one) { return one.value > 0 ? one.realValue / one.value : 1; };
    Plot plot{
        fmt::format("trade_off_{}", rank + 1),
        fmt::format("{} against {}", up.label, lowered(across.label)),
        fmt::format(
            "The two can make up for each other. Each ring is a herd that fits the recording. The correlation is {}.",
            rounded(pair.correlation, 2)),
        {withUnit(across.label, across.unit)},
        {withUnit(up.label, up.unit)},
        {{"plausible", Series::Style::hollow},
         {"fitted", Series::Style::points, ink::vermilion, {{across.realValue, up.realValue}}}},
        false};
    for (const std::vector<double>& draw : fit.draws)
        plot.series[0].points.push_back({factorOf(across) * draw[pair.first], factorOf(up) * draw[pair.second]});
    return figureOf(std::move(plot));
}

Figure searchFigure(const ModelFit& fit) {
    Plot plot{
        "search",        "The search", "Each generation of candidates is run on a seed of its own.",
        {"Simulations"}, {"Misfit"},   {{"median", Series::Style::line, ink::grey}, {"best", Series::Style::line}}};
    for (const Generation& one : fit.history) {
        plot.series[0].points.push_back({one.evaluations, one.median});
        plot.series[1].points.push_back({one.evaluations, one.best});
    }
    if (!fit.rounds.empty()) {
        plot.caption += " The rounds that find the intervals show the mean size of their misfits.";
        Series& rounds = plot.series.emplace_back(Series{"plausible herds", Series::Style::joined, ink::vermilion});
        for (const Generation& one : fit.rounds) rounds.points.push_back({one.evaluations, std::log1p(one.median)});
    }
    plot.whyEmpty = "Nothing was searched.";
    return figureOf(std::move(plot));
}

} // namespace

Table realValuesTable(const ModelFit& fit) {
    Table table{{"Fitted number", "Value", "90 % from", "to", "Unit", "Well known"}};
    for (const FittedValue& one : fit.values)
        table.rows.push_back({one.label, one.realValue, one.realInterval.low, one.realInterval.high, one.unit,
                              one.pinned ? "yes" : "no"});
    return table;
}

std::vector<Figure> calibrationFigures(const ModelFit& fit) {
    std::vector<Figure> figures;
    if (!fit.draws.empty()) figures.push_back(intervalsFigure(fit));
    for (std::size_t rank = 0; rank < std::min<std::size_t>(3, fit.tradeOffs.size()); ++rank)
        figures.push_back(tradeOffFigure(fit, rank));
    figures.push_back(searchFigure(fit));
    return figures;
}

} // namespace drover
