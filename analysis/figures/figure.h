#pragma once

#include "analysis/figures/chart.h"
#include "analysis/law/analysis.h"
#include "core/base/table.h"

#include <functional>
#include <memory>

namespace drover {

/// A plot and its numbers. It owns what it needs, so it can be drawn again at any size, with or without a display.
struct Figure {
    std::string name; ///< the file name, without an ending
    std::string title;
    std::string caption; ///< whole sentences that say what it is of, and how to read it
    std::function<void(Chart&)> draw;
    std::function<Table()> numbers;
    bool wide = false; ///< in the window it should not share a row
};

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
