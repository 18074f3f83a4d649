#include "analysis/figures/measure_figure.h"

#include "analysis/figures/colours.h"
#include "analysis/figures/plot.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

Figure measureFigure(const AnalysedRecording& subject, std::size_t index) {
    const MeasureEntry& measure = measureEntries()[index];
    const Histogram& histogram = subject.analysis->group.histograms[index];
    const std::string unit = measure.unit(subject.units());
    const bool perRow = measure.perRow != nullptr;
    Plot plot{measure.name,
              "Distribution of " + lowered(measure.label),
              fmt::format("The bars give the share of the {} at each value. The median is {}{}{}.",
                          perRow ? "observations" : "frames", rounded(subject.analysis->group.summaries[index].median),
                          unit.empty() ? "" : " ", unit),
              {withUnit(measure.label, unit)},
              {perRow ? "Observations (%)" : "Frames (%)"},
              {outlineOf(histogram, {}, ink::blue)}};
    plot.whyEmpty = "This recording does not have this measure.";
    plot.source = subject.recording->provenance();
    if (!histogram.shares.empty()) plot.x.range = {histogram.low, plot.series[0].points.back().x};
    Figure figure = figureOf(std::move(plot));
    figure.numbers = [=] {
        Table table{{"from", "to", "share", "unit"}};
        for (const double share : histogram.shares) {
            const double from = histogram.low + static_cast<double>(table.rows.size()) * histogram.width;
            table.rows.push_back({from, from + histogram.width, share, unit});
        }
        return table;
    };
    return figure;
}

} // namespace drover
