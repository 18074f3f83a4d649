#include "analysis/figures/measure_figure.h"

#include "analysis/figures/colours.h"
#include "analysis/figures/plot.h"
#include "core/base/text.h"

namespace drover {

Figure measureFigure(const AnalysedRecording& subject, std::size_t index) {
    const MeasureEntry& measure = measureEntries()[index];
    const Histogram& histogram = subject.analysis->group.histograms[index];
    const std::string unit = measure.unit(subject.units());
    const std::string title = "Distribution of " + lowered(measure.label);

    const auto draw = [=](Chart& chart) {
        if (histogram.shares.empty()) {
            chart.message("This recording does not have this measure.");
            return;
        }
        const std::vector<Vec2> outline = outlineOf(histogram, {}, {}).points;
        chart.axes({withUnit(measure.label, unit), {histogram.low, outline.back().x}},
                   {measure.perRow != nullptr ? "Observations (%)" : "Frames (%)",
                    fromZero({0, 100 * std::ranges::max(histogram.shares)})});
        chart.histogram(outline, ink::blue);
    };
    const auto numbers = [=] {
        Table table{{"from", "to", "share", "unit"}};
        for (const double share : histogram.shares) {
            const double from = histogram.low + static_cast<double>(table.rows.size()) * histogram.width;
            table.rows.push_back({from, from + histogram.width, share, unit});
        }
        return table;
    };
    return {measure.name, title, subject.recording->title() + ".", draw, numbers};
}

} // namespace drover
