#include "analysis/figures/feedback_figure.h"

#include "analysis/figures/colours.h"
#include "analysis/figures/plot.h"
#include "analysis/figures/tables.h"

namespace drover {

Figure feedbackFigure(const Feedback& feedback) {
    Plot plot{"feedback", "The law in the simulation", feedback.sentence(), densityAxis(feedback.units), spreadAxis};
    plot.showsZero = false;
    plot.source = "The data are simulated.";
    plot.whyEmpty = "The simulation gives too few samples to measure.";
    const auto add = [&](const Reading& reading, const std::string& name, Colour colour, Series::Style style) {
        plot.series.push_back(curveOf(reading.curveLike(feedback.target), reading.fit.densityRange(), "", colour));
        plot.series.push_back(binsOf(reading.fit, name, colour, style));
    };
    if (feedback.achieved) {
        const Range densities = feedback.achieved->fit.densityRange();
        plot.series.push_back(curveOf(feedback.input, densities, "noise put in", ink::green, Series::Style::dashed));
        add(*feedback.achieved, "achieved", ink::blue, Series::Style::points);
        if (feedback.constantNoise) add(*feedback.constantNoise, "constant noise", ink::grey, Series::Style::hollow);
        plot.series.push_back(curveOf(feedback.target, densities, "target", ink::vermilion, Series::Style::dashed));
    }
    Figure figure = figureOf(std::move(plot));
    figure.numbers = [=] { return feedbackTable(feedback); };
    return figure;
}

} // namespace drover
