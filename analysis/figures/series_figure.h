#pragma once

#include "analysis/figures/figure.h"

#include <string>
#include <vector>

namespace drover {

/// One quantity against time. A NaN leaves a gap.
Figure seriesFigure(const std::string& name, const std::string& title, const Axis& time, const std::string& unit,
                    const std::vector<Vec2>& values, const std::string& caption);

} // namespace drover
