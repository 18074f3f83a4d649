#include "analysis/figures/sweep_figures.h"

#include "analysis/figures/plot.h"
#include "analysis/sweep/ranking.h"
#include "core/base/text.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

namespace drover {
namespace {

Units unitsOf(const SweepResults& results) {
    return results.plan.sweep().scenario.read<RunSettings>().units();
}

std::string nameOfAxis(const SweepResults& results, std::size_t axis) {
    const Sweep& sweep = results.plan.sweep();
    Catalog catalog = sweep.scenario.parameters();
    if (findParameter(catalog, sweep.axes[axis].key) == nullptr)
        catalog.push_back(sweptParameter(sweep.scenario, sweep.axes[axis].key));
    return labelOf(catalog, sweep.axes[axis].key);
}

std::string axisLabel(const SweepResults& results, std::size_t axis) {
    const Sweep& sweep = results.plan.sweep();
    return withUnit(nameOfAxis(results, axis), sweptParameter(sweep.scenario, sweep.axes[axis].key).unit.symbol);
}

std::string inSentence(const SweepResults& results, std::size_t axis) {
    return lowered(nameOfAxis(results, axis));
}

std::string withLabelsForKeys(const SweepResults& results, std::string text) {
    const std::vector<SweepAxis>& axes = results.plan.sweep().axes;
    for (std::size_t a = 0; a < axes.size(); ++a)
        boost::replace_all(text, axes[a].key + " ", inSentence(results, a) + " ");
    return text;
}

std::string captionOf(const SweepResults& results, const SweepView& view) {
    const Sweep& sweep = results.plan.sweep();
    std::vector<std::string> pooled;
    for (std::size_t a = 0; a < sweep.axes.size(); ++a)
        if (a != view.across && a != view.by) pooled.push_back(inSentence(results, a));
    return fmt::format("The values are from {} of the scenario {}{}{}.{}", counted(results.done(), "simulated run"),
                       sweep.scenario.name, pooled.empty() ? "" : ", pooled over ", joined(pooled),
                       view.quantity == "time" ? " There is no median where half of the runs did not finish." : "");
}

/// One figure of success for each level of the third axis.
void addSlices(const SweepResults& results, const SweepView& view, std::vector<Figure>& figures) {
    constexpr std::size_t mostSlices = 6;
    const Levels third = Levels::of(results.plan, 2);
    for (std::size_t level = 0; level < third.names.size() && third.names.size() <= mostSlices; ++level) {
        SweepView slice = view;
        slice.only = {2, level};
        figures.push_back(sweepFigures(results, slice).front());
    }
}

} // namespace

SweepView SweepView::usualFor(const SweepResults& results) {
    const std::size_t axes = results.plan.sweep().axes.size();
    const bool hasGoal = std::ranges::any_of(
        results.rows, [](const auto& row) { return row && row->error.empty() && row->outcome.success; });
    SweepView view{hasGoal ? "success" : "polarization"};
    if (axes > 0) view.across = 0;
    if (axes > 1) view.by = 1;
    if (axes > 1 && rankedAxes(results) == std::vector<std::size_t>{0} && !results.plan.sweep().axes[0].isNumeric())
        std::swap(view.across, view.by);
    return view;
}

std::vector<Figure> sweepFigures(const SweepResults& results, const SweepView& view) {
    const Levels across = Levels::of(results.plan, view.across);
    const Levels by = Levels::of(results.plan, view.by);
    auto runs = runsByLevel(results, by, across);
    const std::string label = quantityLabel(view.quantity, unitsOf(results));
    const std::string title = quantityTitle(view.quantity);
    const std::string acrossLabel = view.across ? axisLabel(results, *view.across) : "All runs";
    Plot curves{view.quantity,
                view.by ? title + ", by " + inSentence(results, *view.by) : title,
                captionOf(results, view) + " Bars are 95 % intervals" + (view.by ? ", set a little apart." : "."),
                {acrossLabel, {}, across.numbers.empty() ? across.names : std::vector<std::string>()},
                {label}};
    curves.showsZero = false;
    if (view.by) curves.legendTitle = axisLabel(results, *view.by);
    if (view.quantity == "success") curves.y.range = {-0.03, 1.03};
    if (view.only) {
        const Levels levels = Levels::of(results.plan, view.only->first);
        for (auto& row : runs)
            for (auto& some : row)
                std::erase_if(some, [&](std::size_t run) {
                    return levels.ofCell[run / results.plan.replicates()] != view.only->second;
                });
        curves.name += fmt::format("_at_{}", view.only->second + 1);
        curves.title =
            fmt::format("{} at {} = {}", title, inSentence(results, view.only->first), levels.names[view.only->second]);
        curves.caption = fmt::format("The values are from simulated runs of the scenario {}. Bars are 95 % intervals.",
                                     results.plan.sweep().scenario.name);
    }
    Grid heatmap{view.quantity + "_map",
                 title,
                 captionOf(results, view),
                 {acrossLabel, {}, across.names},
                 {view.by ? axisLabel(results, *view.by) : "", {}, by.names},
                 1,
                 {},
                 label,
                 view.quantity == "success" ? Range{0, 1} : Range::none()};
    curves.whyEmpty = heatmap.whyEmpty = "These runs do not give this.";
    for (std::size_t b = 0; b < runs.size(); ++b) {
        Series& series = curves.series.emplace_back(
            Series{by.names[b], across.numbers.empty() ? Series::Style::points : Series::Style::joined,
                   runs.size() > 6 ? scaleColour(0.9 * static_cast<double>(b) / static_cast<double>(runs.size()))
                                   : ink::cycle(b)});
        series.dodge = 0.05 * ((static_cast<double>(b) + 0.5) / static_cast<double>(runs.size()) - 0.5);
        for (std::size_t a = 0; a < runs[b].size(); ++a) {
            const Bounded summary = summariseRuns(results, runs[b][a], view.quantity);
            series.points.push_back(
                {across.numbers.empty() ? static_cast<double>(a) : across.numbers[a], summary.value});
            series.intervals.push_back(summary.interval);
            heatmap.cells.emplace_back(Vec2{static_cast<double>(a), static_cast<double>(b)}, summary.value);
        }
    }
    std::vector figures{figureOf(std::move(curves))};
    if (view.across && view.by) figures.push_back(figureOf(std::move(heatmap)));
    return figures;
}

std::optional<Figure> rankingFigure(const SweepResults& results) {
    constexpr std::size_t mostShown = 12;
    std::vector<Rank> ranking = Ranking::of(results).ranks;
    ranking.resize(std::min(ranking.size(), mostShown));
    if (ranking.empty()) return std::nullopt;
    Plot plot{"ranking",
              "How far each is behind the winner",
              "The runs are simulated, and the bars are 95 % intervals. Beside each name is the share of its runs that "
              "reached the goal. A run "
              "that did not counts with its full time. " +
                  withLabelsForKeys(results, rankingSentence(results)),
              {withUnit("Time taken beyond the winner's", unitsOf(results).time)},
              {},
              {{}}};
    const bool allFail = ranking[0].success.value == 0;
    if (allFail) plot.x.label = "Score below the winner's";
    for (const Rank& rank : ranking) {
        const Estimate behind = allFail ? rank.scoreBehind : rank.timeBehind;
        plot.series[0].points.push_back({behind.value, static_cast<double>(plot.y.names.size())});
        plot.series[0].intervals.push_back(behind.interval());
        plot.y.names.push_back(
            fmt::format("{}, {:.0f} %", withLabelsForKeys(results, rank.name), 100 * rank.success.value));
    }
    return figureOf(std::move(plot));
}

std::vector<Figure> sweepFigures(const SweepResults& results) {
    const SweepView usual = SweepView::usualFor(results);
    std::vector<Figure> figures;
    SweepView view = usual;
    for (const std::string& quantity : usual.quantity == "success"
                                           ? std::vector<std::string>{"success", "time", "splits", "dog_distance"}
                                           : std::vector<std::string>{"polarization", "cohesion"}) {
        view.quantity = quantity;
        std::ranges::move(sweepFigures(results, view), std::back_inserter(figures));
    }
    if (results.plan.sweep().axes.size() == 3) addSlices(results, usual, figures);
    if (std::optional<Figure> ranking = rankingFigure(results)) figures.push_back(std::move(*ranking));
    return figures;
}

} // namespace drover
