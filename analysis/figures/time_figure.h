#pragma once

#include "analysis/figures/figure.h"
#include "analysis/groups/breakdown.h"

namespace drover {

/// The spread or a group measure, by its name, against the time at which the clips play end to end. It shows one
/// `clip`, or all. Marked stretches are shaded. The last `selected` id is drawn beside the herd, if one animal can have
/// the measure.
Figure timeFigure(const Breakdown& breakdown, const std::string& quantity, std::optional<std::size_t> clip = {},
                  const std::vector<std::string>& selected = {});

} // namespace drover
