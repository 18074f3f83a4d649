#include "ui/figures/measure_figure.h"

#include "core/base/text.h"
#include "ui/figures/colours.h"

namespace drover {

Figure measureFigure(const Analysed& subject, std::size_t index) {
    const MeasureEntry& measure = measureEntries()[index];
    const Histogram& histogram = subject.analysis->group.histograms[index];
    const std::string unit = measure.unit(subject.units());
    const std::string title = "Distribution of " + lowered(measure.label);

    const auto draw = [=](Chart& chart) {
        chart.title(title);
        chart.caption(subject.recording->title());
        if (histogram.shares.empty()) {
            chart.message("This recording does not have this measure.");
            return;
        }
        std::vector<Vec2> outline{{histogram.low - histogram.width / 2, 0}};
        for (const double share : histogram.shares)
            outline.push_back({outline.back().x + histogram.width, 100 * share});
        outline.push_back({outline.back().x + histogram.width, 0});
        chart.axes({measure.label + (unit.empty() ? "" : " (" + unit + ")"), {histogram.low, outline.back().x}},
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
    return {measure.name, title, draw, numbers};
}

} // namespace drover
