#pragma once

#include "core/sim/density_law.h"

namespace drover {

struct LineFit {
    Line line;
    double r = missing; ///< the correlation; NaN if y does not vary
};

/// Unweighted least squares of y on x. None unless there are two points whose x differ by more than rounding.
std::optional<LineFit> fitLine(std::span<const Vec2> points);

} // namespace drover
