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
    std::function<void(Chart&)> draw;
    std::function<Table()> numbers;
};

/// From zero, or below if need be, to a little above `values`.
inline Range fromZero(const Range& values) {
    return {std::min(0.0, values.low), 1.06 * values.high};
}

} // namespace drover
