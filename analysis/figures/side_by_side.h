#pragma once

#include "analysis/figures/figure.h"
#include "analysis/figures/figure_settings.h"

namespace drover {

using TwoRecordings = std::array<std::shared_ptr<const Recording>, 2>;

/// Two herds at the same few moments of a clip, the first above the second. `names` are such as "real".
Figure sideBySideFigure(const TwoRecordings& sides, const std::array<std::string, 2>& names,
                        const FigureSettings& settings);

} // namespace drover
