#pragma once

#include "ui/figures/figure.h"

namespace drover {

/// The distribution of the `index`th of measureEntries.
Figure measureFigure(const Analysed& subject, std::size_t index);

} // namespace drover
