#include "analysis/figures/fit_figure.h"

#include "analysis/figures/colours.h"
#include "analysis/figures/plot.h"
#include "analysis/figures/tables.h"
#include "analysis/law/sentences.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

void drawFit(Chart& chart, const Fit& fit, const FormFit* better, const Units& units) {
    const bool local = fit.kind == LawFit::local;
    constexpr int pieces = 40;
    Range spreads = Range::none();
    std::vector<Vec2> line;
    std::vector<Vec2> lower;
    std::vector<Vec2> upper;
    for (int i = 0; i <= pieces; ++i) {
        const double density = std::lerp(fit.densityRange().low, fit.densityRange().high, 1.0 * i / pieces);
        const double margin = fit.marginAt(density);
        line.push_back({density, fit.line.at(density)});
        lower.push_back({density, line.back().y - margin});
        upper.push_back({density, line.back().y + margin});
        for (const double y : {lower.back().y, line.back().y, upper.back().y})
            if (!std::isnan(y)) spreads.include(std::clamp(y, 0.0, 300.0));
    }
    std::array<std::vector<Vec2>, 2> ends;
    for (const FitPoint& point : fit.points) {
        spreads.include(point.spread);
        if (std::isnan(point.margin)) continue;
        spreads.include(std::min(point.interval().high, 1.5 * point.spread));
        spreads.include(std::max(point.interval().low, 0.5 * point.spread));
        ends[0].push_back({point.density, point.interval().low});
        ends[1].push_back({point.density, point.interval().high});
    }

    chart.axes({fmt::format("{} ρ ({})", local ? "Local density" : "Occupancy", units.densityLabel()),
                around(fit.densityRange())},
               {local ? "Circular spread (°)" : "Standard deviation (°)", around(spreads)});
    chart.whiskers(ends[0], ends[1], ink::blue);
    chart.points(binsOf(fit, {}, {}).points, ink::blue, local ? "measured" : "cells");
    chart.line(line, ink::vermilion, chart.compact() ? "fitted line" : formulaOf(fit.line));
    if (better != nullptr)
        chart.line(curveOf(better->curve, fit.densityRange(), {}, {}).points, ink::green,
                   chart.compact() ? "curve" : formulaOf(better->curve), true);
    if (fit.slopeInterval) chart.band(lower, upper, ink::vermilion, "95 % interval");
}

std::string fitCaption(const Fit& fit, bool hasCurve) {
    return fmt::format("{}, from {}. {}{}{}{}", verdictTitle(fit), counted(fit.samples, "sample"), effectSentence(fit),
                       fit.provisional() ? " The verdict is provisional: " + joined(fit.doubts, ". Also, ") + "." : "",
                       fit.verdict && fit.kind == LawFit::local ? " Bars are 95 % intervals." : "",
                       hasCurve ? " The dashed curve predicts better than the line." : "");
}

} // namespace

Figure fitFigure(const AnalysedRecording& subject, LawFit kind) {
    const std::optional<Fit>& fit = subject.analysis->fit(kind);
    const FormFit* better = kind == LawFit::local ? betterCurveAmong(subject.analysis->forms) : nullptr;
    const auto draw = [subject, kind, better](Chart& chart) {
        if (const std::optional<Fit>& drawn = subject.analysis->fit(kind))
            drawFit(chart, *drawn, better, subject.units());
        else
            chart.message("There are too few samples to fit a line.");
    };
    return {kind == LawFit::local ? "law" : "cell_law",
            kind == LawFit::local ? "Spread against local density" : "Spread against how often a cell is occupied",
            subject.recording->title() + ". " + (fit ? fitCaption(*fit, better != nullptr) : ""), draw,
            [=] { return fitTable(subject.analysis->fit(kind), subject.units()); }};
}

} // namespace drover
