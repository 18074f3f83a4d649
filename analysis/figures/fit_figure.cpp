#include "analysis/figures/fit_figure.h"

#include "analysis/figures/colours.h"
#include "analysis/figures/plot.h"
#include "analysis/figures/tables.h"
#include "analysis/law/sentences.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

void addFit(Plot& plot, const Fit& fit, const FormFit* better, const Units& units) {
    const bool local = fit.kind == LawFit::local;
    Range spreads = Range::none();
    Series line = curveOf({fit.line}, fit.densityRange(), formulaOf(fit.line), ink::vermilion);
    Series band{"95 % interval", Series::Style::band, ink::vermilion};
    for (Vec2& point : line.points) {
        point.y = fit.line.at(point.x);
        band.points.push_back(point);
        band.intervals.push_back(Estimate{point.y, fit.marginAt(point.x)}.interval());
        for (const double y : {band.intervals.back().low, point.y, band.intervals.back().high})
            if (std::isfinite(y)) spreads.include(std::clamp(y, 0.0, 300.0));
    }
    Series bins = binsOf(fit, local ? "measured" : "cells", ink::blue);
    for (const FitPoint& point : fit.points) {
        spreads.include(point.spread);
        bins.intervals.push_back(std::isnan(point.margin) ? Range{missing, missing} : point.interval());
        spreads.include(std::min(bins.intervals.back().high, 1.5 * point.spread));
        spreads.include(std::max(bins.intervals.back().low, 0.5 * point.spread));
    }
    plot.x = {withUnit(local ? "Local density ρ" : "Occupancy ρ", units.densityLabel()), around(fit.densityRange())};
    plot.y = {local ? "Circular spread (°)" : "Standard deviation (°)", around(spreads)};
    plot.series = {bins, line};
    if (better != nullptr)
        plot.series.push_back(
            curveOf(better->curve, fit.densityRange(), formulaOf(better->curve), ink::green, Series::Style::dashed));
    if (fit.slopeInterval) plot.series.push_back(band);
}

/// A doubt ends with its remedy, after a semicolon.
std::vector<std::string> withoutAdvice(std::vector<std::string> doubts) {
    for (std::string& doubt : doubts) doubt.erase(std::min(doubt.rfind(';'), doubt.size()));
    return doubts;
}

std::string fitCaption(const Fit& fit, bool hasCurve) {
    return fmt::format(
        "Points are {}, from {} in all, and the line is fitted to them. The verdict is “{}”. {}{}{}{}",
        fit.kind == LawFit::local ? "bins of equal count" : "cells of the ground", counted(fit.samples, "sample"),
        lowered(verdictTitle(fit)), effectSentence(fit),
        fit.provisional() ? " The verdict is provisional: " + joined(withoutAdvice(fit.doubts), ". Also, ") + "." : "",
        fit.verdict && fit.kind == LawFit::local ? " Bars are 95 % intervals." : "",
        hasCurve ? " The dashed curve predicts better than the line." : "");
}

} // namespace

Figure fitFigure(const AnalysedRecording& subject, LawFit kind) {
    const std::optional<Fit>& fit = subject.analysis->fit(kind);
    const FormFit* better = kind == LawFit::local ? betterCurveAmong(subject.analysis->forms) : nullptr;
    Plot plot{kind == LawFit::local ? "law" : "cell_law",
              kind == LawFit::local ? "Spread against local density" : "Spread against how often a cell is occupied",
              fit ? fitCaption(*fit, better != nullptr) : ""};
    plot.showsZero = false;
    plot.whyEmpty = "There are too few samples to fit a line.";
    plot.source = subject.recording->provenance();
    if (fit) addFit(plot, *fit, better, subject.units());
    Figure figure = figureOf(std::move(plot));
    figure.numbers = [=] { return fitTable(subject.analysis->fit(kind), subject.units()); };
    return figure;
}

} // namespace drover
