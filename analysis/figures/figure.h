#pragma once

#include "analysis/figures/chart.h"
#include "analysis/figures/figure_settings.h"
#include "analysis/law/analysis.h"
#include "core/base/table.h"

#include <functional>
#include <memory>

namespace drover {

/// A panel and its numbers, or several panels. It owns what it needs, so it can be drawn again at any size, with or
/// without a display.
struct Figure {
    std::string name; ///< the file name, without an ending
    std::string title;
    std::function<Chart()> chart;
    std::function<Table()> numbers;
    bool wide = false;          ///< in the window it should not share a row
    bool slow = false;          ///< its chart can take seconds, so the window asks for it on another thread
    std::vector<Figure> panels; ///< if it has any, it has no chart and no numbers of its own
};

/// With each that has panels replaced by those.
std::vector<Figure> panelsOf(std::span<const Figure> figures);
std::vector<Chart> chartsOf(std::span<const Figure> panels);

/// Of a journal, in millimetres.
inline constexpr double twoColumns = 175;
/// One that has panels is two columns wide, unless it is given a width.
FigureSettings settingsFor(std::span<const Figure> figures, const Settings& given);

inline std::string letterOf(std::size_t panel) {
    return {static_cast<char>('a' + panel % 26)};
}

/// One paragraph, with each of several panels under its letter.
std::string captionOf(std::span<const Figure> panels, std::span<const Chart> charts);
/// Each panel's numbers as CSV, by the name of its file, for a figure that is called `name`.
std::map<std::string, std::string> numbersOf(std::span<const Figure> panels, const std::string& name);

/// A little beyond `values` on both sides.
inline Range around(const Range& values) {
    const double margin = 0.05 * (values.size() > 0 ? values.size() : 1);
    return {values.low - margin, values.high + margin};
}

/// From zero, or below if need be, to a little above `values`.
inline Range fromZero(const Range& values) {
    return {std::min(0.0, values.low), 1.06 * values.high};
}

} // namespace drover
