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
              "Simulated, with 95 % intervals and the mean time of a run. " + made.sentence(),
              {"Runs that reach the goal (%)", {-3, 103}},
              {},
              {{"winner", Series::Style::points, ink::vermilion}, {"others"}}};
    for (const Rank& rank : made.confirmation.ranks) {
        Series& series = plot.series[rank.cell == 0 ? 0 : 1];
        series.points.push_back({100 * rank.success.value, static_cast<double>(plot.y.names.size())});
        series.intervals.push_back({100 * rank.success.interval.low, 100 * rank.success.interval.high});
        plot.y.names.push_back(fmt::format("{}, {} {}", rank.name, rounded(rank.meanTime), made.confirmation.timeUnit));
    }
    return figureOf(std::move(plot));
}

Figure candidatesFigure(const Optimisation& made) {
    Plot plot{"candidates",
              "Every candidate",
              "Simulated. A score over 1 is for reaching the goal, and nears 2 the sooner that is. One under 1 is for "
              "how much of the herd came in, and how near the rest got. Those that were dropped early had few runs.",
              {"Mean score", {-0.04, 2.04}}};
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
