#include "analysis/figures/series_figure.h"

#include "analysis/figures/colours.h"

namespace drover {

Figure seriesFigure(const std::string& name, const std::string& title, const Axis& time, const std::string& unit,
                    const std::vector<Vec2>& values, const std::string& caption) {
    const auto draw = [=](Chart& chart) {
        Range range = Range::none();
        for (const Vec2 value : values) range.include(value.y);
        if (range.empty()) {
            chart.message("Not in this run.");
            return;
        }
        chart.axes(time, {unit.empty() ? title : title + " (" + unit + ")", fromZero(range)});
        chart.line(values, ink::blue);
    };
    const auto numbers = [=] {
        Table table{{"t", name, "unit"}};
        for (const Vec2 value : values) table.rows.push_back({value.x, value.y, unit});
        return table;
    };
    return {name, title, caption, draw, numbers};
}

} // namespace drover
