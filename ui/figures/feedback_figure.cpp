#include "ui/figures/feedback_figure.h"

#include "analysis/study/tables.h"
#include "ui/figures/colours.h"
#include "ui/figures/fit_figure.h"

namespace drover {
namespace {

void drawFeedback(Chart& chart, const Feedback& feedback, const Fit& achieved) {
    Range densities = achieved.densityRange();
    Range spreads = Range::none();
    const auto trace = [&](const SpreadCurve& curve, const Range& over) {
        constexpr int pieces = 60;
        std::vector<Vec2> line;
        for (int i = 0; i <= pieces; ++i) {
            const double density = std::lerp(over.low, over.high, 1.0 * i / pieces);
            line.push_back({density, curve.at(density)});
            spreads.include(line.back().y);
        }
        return line;
    };
    const auto show = [&](const Fit& fit, const QColor& colour, const std::string& name, bool hollow) {
        chart.line(trace({fit.line, {}}, fit.densityRange()), withAlpha(colour, 170));
        chart.points(plotPointsOf(fit), colour, name, hollow);
        for (const FitPoint& point : fit.points) spreads.include(point.spread);
        densities.include(fit.densityRange().high);
    };

    chart.line(trace(feedback.input, achieved.densityRange()), ink::green, "input σ", Qt::DotLine);
    show(achieved, ink::blue, "achieved", false);
    if (feedback.constantNoise) show(feedback.constantNoise->fit, ink::grey, "constant noise", true);
    chart.line(trace(feedback.target, achieved.densityRange()), ink::vermilion, "target", Qt::DashLine);
    chart.axes({"Local density ρ (" + feedback.units.densityLabel() + ")", fromZero(densities)},
               {"Circular spread (°)", fromZero(spreads)});
}

} // namespace

Figure feedbackFigure(const Feedback& feedback) {
    const std::string title = "The law in the simulation";
    const auto draw = [=](Chart& chart) {
        chart.title(title);
        chart.caption("Simulated. " + feedback.sentence());
        if (feedback.achieved)
            drawFeedback(chart, feedback, feedback.achieved->fit);
        else
            chart.message("The simulation gives too few samples to measure.");
    };
    return {"feedback", title, draw, [=] { return feedbackTable(feedback); }};
}

} // namespace drover
