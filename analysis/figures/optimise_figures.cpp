#include "analysis/figures/optimise_figures.h"

#include "analysis/figures/plot.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <utility>

namespace drover {
namespace {

Figure confirmationFigure(const Optimisation& made) {
    Plot plot{"confirmation",
              "The best dogs, on fresh seeds",
              "The runs are simulated, and the bars are 95 % intervals. The winner is first, and each label has the "
              "mean time of a run with the " +
                  made.worstHerd().name + ". " + made.sentence(),
              {"Runs that reach the goal (%)", {-3, 103}}};
    std::vector<Rank> rows = made.worstHerd().confirmation.ranks;
    std::ranges::stable_partition(rows, [](const Rank& rank) { return rank.cell == 0; });
    for (const Rank& rank : rows)
        plot.y.names.push_back(
            fmt::format("{}, {} {}", rank.name, rounded(rank.meanTime), made.worstHerd().confirmation.timeUnit));
    for (std::size_t kind = 0; kind < made.herds.size(); ++kind) {
        Series& series = plot.series.emplace_back(Series{
            made.herds[kind].name, kind % 2 == 0 ? Series::Style::points : Series::Style::hollow, ink::cycle(kind)});
        const double aside = 0.5 * ((static_cast<double>(kind) + 0.5) / static_cast<double>(made.herds.size()) - 0.5);
        for (const Rank& rank : made.herds[kind].confirmation.ranks) {
            const auto row = std::ranges::find(rows, rank.cell, &Rank::cell);
            if (row == rows.end()) continue;
            series.points.push_back({100 * rank.success.value, static_cast<double>(row - rows.begin()) + aside});
            series.intervals.push_back({100 * rank.success.interval.low, 100 * rank.success.interval.high});
        }
    }
    return figureOf(std::move(plot));
}

Figure candidatesFigure(const Optimisation& made) {
    Plot plot{"candidates",
              "Every candidate",
              "The runs are simulated. A score over 1 is for reaching the goal, and nears 2 the sooner that is. One "
              "under 1 is for "
              "how much of the herd came in, and how near the rest got. Those that were dropped early had few runs.",
              {"Mean score with its worst kind of herd", {-0.04, 2.04}}};
    const std::size_t teams = static_cast<std::size_t>(std::ranges::max(made.tried, {}, &TriedDogs::dogs).dogs);
    for (std::size_t dogs = 1; dogs <= teams; ++dogs) {
        Series series{counted(dogs, "dog"), Series::Style::hollow, ink::cycle(dogs - 1)};
        for (const TriedDogs& one : made.tried) {
            auto row = std::ranges::find(plot.y.names, one.strategy);
            if (row == plot.y.names.end()) row = plot.y.names.insert(row, one.strategy);
            const double aside = 0.6 * ((static_cast<double>(dogs) - 0.5) / static_cast<double>(teams) - 0.5);
            if (std::cmp_equal(one.dogs, dogs))
                series.points.push_back({one.rank.score, static_cast<double>(row - plot.y.names.begin()) + aside});
        }
        if (!series.points.empty()) plot.series.push_back(std::move(series));
    }
    const TriedDogs& winner = made.tried[0];
    plot.series.push_back({"winner", Series::Style::points, ink::vermilion});
    plot.series.back().points = {{winner.rank.score, 0.6 * ((winner.dogs - 0.5) / static_cast<double>(teams) - 0.5)}};
    return figureOf(std::move(plot));
}

} // namespace

std::vector<Figure> optimiseFigures(const Optimisation& made) {
    if (!made.isConfirmed()) return {candidatesFigure(made)};
    return {confirmationFigure(made), candidatesFigure(made)};
}

} // namespace drover
