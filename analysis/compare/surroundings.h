#pragma once

#include "analysis/law/analysis.h"

namespace drover {

/// Where things lie around a centre that faces up: x is to its right and y ahead.
using Offsets = std::vector<Vec2>;

/// The k nearest neighbours of moving animals, each facing the way that it goes.
Offsets neighbourOffsets(const Tracks& tracks, const Analysis& analysis);
/// The dogs, in the herd's frame.
Offsets dogOffsets(const Tracks& tracks, const Analysis& analysis);

/// A square of cells about the centre.
struct Plane {
    static constexpr int side = 24;

    double cell = 1;
    std::vector<double> percents; ///< row by row from the lower left; empty if there were no offsets

    /// A cell size at which the square holds most of them.
    static double cellFor(const Offsets& offsets);
    static Plane of(const Offsets& offsets, double cell);
    Vec2 centreOf(std::size_t index) const {
        const auto [row, column] = std::div(static_cast<int>(index), side);
        return cell * Vec2{column - (side - 1) / 2.0, row - (side - 1) / 2.0};
    }
};

/// Degrees per unit time by which each fast enough animal's velocity turns within `lag`.
Framed turningRates(const Tracks& tracks, const Measurements& rows, double lag);

} // namespace drover
