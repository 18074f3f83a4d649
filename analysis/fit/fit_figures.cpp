#include "analysis/fit/fit_figures.h"

#include "analysis/figures/plot.h"
#include "core/base/text.h"

namespace drover {
namespace {

void addScore(Series& series, const Score& score, std::string_view measure, double row) {
    if (score.replicates.empty()) return;
    series.points.push_back({score.of(measure).value, row});
    series.intervals.push_back(score.of(measure).interval());
}

Figure contendersFigure(std::span<const Contender> contenders, double yardstick, Plot plot) {
    plot.x.label = "Distance from the recording, over five measures";
    plot.series = {
        {contenders[0].heldOut.replicates.empty() ? "fitted" : "held out", Series::Style::points, ink::vermilion}};
    for (const Contender& one : contenders) {
        addScore(plot.series[0], one.judged(), "five_measure", static_cast<double>(plot.y.names.size()));
        plot.y.names.push_back(one.name);
    }
    if (std::isfinite(yardstick))
        plot.series.push_back({"between real parts",
                               Series::Style::dashed,
                               ink::grey,
                               {{yardstick, -0.5}, {yardstick, static_cast<double>(contenders.size()) - 0.5}}});
    return figureOf(std::move(plot));
}

Figure measuresFigure(const FittedHerd& herd) {
    const Contender& kept = herd.ranking[0];
    Plot plot{"fit",
              "Distance from the recording",
              "The fitted herd is simulated. " + herd.distanceSentence(),
              {"Distance (standard deviations)"},
              {},
              {{"fitted"}, {"held out", Series::Style::points, ink::vermilion}}};
    for (const std::string& name : fiveMeasures) {
        const auto row = static_cast<double>(plot.y.names.size());
        addScore(plot.series[0], kept.fitted, name, row - 0.1);
        addScore(plot.series[1], kept.heldOut, name, row + 0.1);
        plot.y.names.push_back(inWords(name));
    }
    if (kept.heldOut.replicates.empty()) plot.series.pop_back();
    return figureOf(std::move(plot));
}

Figure bothLawsFigure(const FittedHerd& herd) {
    const Realism& realism = *herd.realism;
    const LawGap& law = realism.law;
    Plot plot{"fitted_laws", "The real and the fitted law",
              "The simulated points are means over fresh seeds. " + law.sentence(realism.sides),
              densityAxis(realism.units), spreadAxis};
    plot.showsZero = false;
    for (const std::size_t side : {0, 1}) {
        const Colour colour = side == 0 ? ink::blue : ink::vermilion;
        const std::array<double, 2>& ends = side == 0 ? law.first : law.second;
        plot.series.push_back(binsOf({.points = herd.lawPoints[side]}, realism.sides[side], colour));
        plot.series.push_back(
            {"", Series::Style::line, colour, {{law.densities[0], ends[0]}, {law.densities[1], ends[1]}}});
    }
    return figureOf(std::move(plot));
}

} // namespace

std::vector<Figure> judgingFigures(const FittedHerd& herd) {
    std::vector<Figure> figures;
    if (herd.realism->law.exists()) figures.push_back(bothLawsFigure(herd));
    figures.push_back(measuresFigure(herd));
    if (!herd.noises.empty())
        figures.push_back(
            contendersFigure(herd.noises, herd.split.yardstick,
                             {"noise", "Does the law help?", "The herds are simulated. " + herd.lawSentence()}));
    figures.push_back(contendersFigure(
        herd.ranking, herd.split.yardstick,
        {"models", "The models, ranked", "The herds are simulated, and the bars are 95 % intervals over seeds."}));
    return figures;
}

} // namespace drover
