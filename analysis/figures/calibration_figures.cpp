#include "analysis/figures/calibration_figures.h"

#include "analysis/figures/plot.h"

namespace drover {
namespace {

void addScore(Series& series, const Score& score, std::string_view measure, double row) {
    if (score.replicates.empty()) return;
    series.points.push_back({score.of(measure).value, row});
    series.intervals.push_back(score.of(measure).interval());
}

Figure contendersFigure(const Calibration& calibration, std::span<const Contender> contenders, Plot plot) {
    plot.x.label = "Five-measure distance";
    plot.series = {{calibration.result.heldOut ? "held out" : "fitted", Series::Style::points, ink::vermilion}};
    for (const Contender& one : contenders) {
        addScore(plot.series[0], one.judged(), "five_measure", static_cast<double>(plot.y.names.size()));
        plot.y.names.push_back(one.name);
    }
    return figureOf(std::move(plot));
}

} // namespace

Figure searchFigure(const std::vector<Generation>& history) {
    Plot plot{"search",
              "The search",
              "Each generation of candidates is run on a seed of its own.",
              {"Simulations"},
              {"Mean ln(1 + distance)"},
              {{"median", Series::Style::line, ink::grey}, {"best", Series::Style::line}}};
    for (const Generation& one : history) {
        plot.series[0].points.push_back({one.evaluations, one.median});
        plot.series[1].points.push_back({one.evaluations, one.best});
    }
    plot.whyEmpty = "Press Calibrate to fit the herd model to the recording.";
    return figureOf(std::move(plot));
}

std::vector<Figure> calibrationFigures(const Calibration& calibration) {
    const Contender& result = calibration.result;
    Plot measures{
        "fit",       "Distance on fresh seeds", "Simulated. " + calibration.fitSentence(), {"Distance (real SDs)"}, {},
        {{"fitted"}}};
    if (result.heldOut) measures.series.push_back({"held out", Series::Style::points, ink::vermilion});
    for (const std::string& name : fiveMeasures) {
        const auto row = static_cast<double>(measures.y.names.size());
        addScore(measures.series[0], result.fitted, name, row - 0.1);
        if (result.heldOut) addScore(measures.series[1], *result.heldOut, name, row + 0.1);
        measures.y.names.push_back(name == "nearest_neighbour" ? "neighbour" : name);
    }
    return {searchFigure(calibration.fit.history), figureOf(measures),
            contendersFigure(calibration, calibration.noises,
                             {"noise", "Does the law help?", "Simulated. " + calibration.lawSentence()}),
            contendersFigure(calibration, calibration.ranking,
                             {"models", "The models, ranked", "Simulated, with 95 % intervals over seeds."})};
}

} // namespace drover
