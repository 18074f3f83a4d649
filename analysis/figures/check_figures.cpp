#include "analysis/figures/check_figures.h"

#include "analysis/figures/plot.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

std::string slopeLabel(const Units& units) {
    return "Slope (° per animal/" + units.lengthLabel() + "²)";
}

Plot nullPlot(const AnalysedRecording& subject, const NullBand& null) {
    Plot plot{"null_band", "The law against chance",
              null.ofPictures ? "The band holds 95 % of 199 shuffles of the angles within each picture."
                              : "The band holds 95 % of 199 shifts of each animal's angles in time.",
              densityAxis(subject.units()), spreadAxis};
    Series band{null.ofPictures ? "shuffled" : "shifted in time", Series::Style::band, ink::grey, {}, null.spreads};
    for (std::size_t bin = 0; bin < null.densities.size(); ++bin)
        band.points.push_back({null.densities[bin], null.spreads[bin].middle()});
    plot.series = {band, binsOf(*subject.analysis->law, "bins", ink::blue)};
    plot.showsZero = false;
    return plot;
}

Plot heldPlot(const AnalysedRecording& subject, std::span<const HeldSlope> held) {
    Plot plot{"held_fixed",
              "Other things held fixed",
              "Each point is the law's slope with one thing held fixed, and has a 95 % interval. Edge and dog are the "
              "distances to them. “Too few” means too few samples.",
              {slopeLabel(subject.units())},
              {"Held fixed"},
              {{}}};
    for (const HeldSlope& one : held) {
        plot.series[0].points.push_back({one.slope.value, static_cast<double>(plot.y.names.size())});
        plot.series[0].intervals.push_back(one.slope.interval());
        plot.y.names.push_back(one.held + (std::isnan(one.slope.value) ? " (too few)" : ""));
    }
    return plot;
}

std::array<Plot, 2> formPlots(const AnalysedRecording& subject) {
    const Analysis& analysis = *subject.analysis;
    Plot curves{"forms",
                "Forms of the law",
                formsSentence(analysis.forms),
                densityAxis(subject.units()),
                spreadAxis,
                {binsOf(*analysis.law, "", ink::grey)},
                false};
    Plot residuals{"residuals",
                   "What each form leaves unexplained",
                   "Each line is the measured spread less that of one form of the law.",
                   curves.x,
                   {"Residual (°)"}};
    for (std::size_t f = 0; f < analysis.forms.size(); ++f) {
        const FormFit& form = analysis.forms[f];
        curves.series.push_back(curveOf(form.curve, analysis.law->densityRange(), lawFormNames[f], ink::cycle(f)));
        for (Vec2& point :
             residuals.series.emplace_back(binsOf(*analysis.law, lawFormNames[f], ink::cycle(f), Series::Style::line))
                 .points)
            point.y -= form.curve.at(point.x);
        curves.series.back().label = residuals.series.back().label = lawFormLabels[f];
        if (std::isnan(form.heldOutError)) continue;
        residuals.caption += fmt::format("{}{} {}°", f == 0 ? " The errors on held-out data are: " : ", ",
                                         lawFormLabels[f], rounded(form.heldOutError));
    }
    if (!residuals.caption.ends_with('.')) residuals.caption += '.';
    return {curves, residuals};
}

Plot sensitivityPlot(const AnalysedRecording& subject, const Sensitivity& moved) {
    const std::map<std::string, std::pair<std::string, std::string>> words{
        {"slow_share", {"Slope by speed threshold", "Slowest speed (× the median)"}},
        {"window", {"Slope by velocity window", "Window, on positions (s)"}},
        {"neighbours", {"Slope by number of neighbours", "Neighbours that give the density"}}};
    Plot plot{"slope_by_" + moved.key,
              words.at(moved.key).first,
              "Each point is the law's slope at one value of that setting, and has a 95 % interval.",
              {words.at(moved.key).second},
              {slopeLabel(subject.units())},
              {{.style = Series::Style::joined}}};
    for (std::size_t i = 0; i < moved.values.size(); ++i) {
        plot.series[0].points.push_back({moved.values[i], moved.slopes[i].value});
        plot.series[0].intervals.push_back(moved.slopes[i].interval());
    }
    return plot;
}

} // namespace

Table powerTable(const Power& power, double effect, const Units& units) {
    Table table{{"effect", "trials", "duration", "time_unit"}};
    for (const double times : {0.4, 0.5, 0.6, 0.8, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0}) {
        const Power::Amount needed = power.neededFor(times * effect);
        table.rows.push_back({times * effect, needed.trials, needed.duration, units.time});
    }
    return table;
}

Figure powerFigure(const AnalysedRecording& subject, const Power& power) {
    const double effect = subject.analysis->options.effect;
    const Units& units = subject.units();
    const bool inTrials = subject.analysis->units.areTrials;
    const double perUnit = units.timeInFrames() ? 1 : 60;
    const char* time = units.timeInFrames() ? "Frames needed" : "Minutes needed";
    Plot plot{
        "power",
        "How much recording is needed",
        power.sentence(effect, units.time),
        {"Change in spread to be found (°)"},
        {inTrials ? "Trials needed" : time},
        {{"for four cases of five", Series::Style::joined}, {"this recording", Series::Style::dashed, ink::grey}}};
    plot.source = subject.recording->provenance();
    const Table table = powerTable(power, effect, units);
    for (const auto& row : table.rows)
        plot.series[0].points.push_back(
            {std::get<double>(row[0]), inTrials ? std::get<double>(row[1]) : std::get<double>(row[2]) / perUnit});
    const JackknifeUnits& pilot = subject.analysis->units;
    for (const Vec2 end : {plot.series[0].points.front(), plot.series[0].points.back()})
        plot.series[1].points.push_back(
            {end.x, inTrials ? static_cast<double>(pilot.count) : pilot.duration / perUnit});
    return figureOf(std::move(plot));
}

std::vector<Figure> checkFigures(const AnalysedRecording& subject, const LawChecks& checks) {
    const auto [curves, residuals] = formPlots(subject);
    std::vector plots{nullPlot(subject, checks.null), heldPlot(subject, checks.held), curves, residuals,
                      Plot{"spread_by_speed",
                           "Spread against speed",
                           "Each point is the spread of the samples in one bin of speed.",
                           {withUnit("Speed", subject.units().speedLabel())},
                           spreadAxis,
                           {{.style = Series::Style::joined, .points = checks.spreadBySpeed}},
                           false}};
    if (checks.spreadBySpeed.empty()) plots.pop_back();
    for (const Sensitivity& moved : checks.sensitivities) plots.push_back(sensitivityPlot(subject, moved));
    std::vector<Figure> figures;
    for (Plot& plot : plots) {
        plot.source = subject.recording->provenance();
        figures.push_back(figureOf(std::move(plot)));
    }
    return figures;
}

} // namespace drover
