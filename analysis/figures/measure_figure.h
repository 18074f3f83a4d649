#pragma once

#include "analysis/figures/figure.h"

namespace drover {

/// The distribution of the `index`th of measureEntries.
Figure measureFigure(const AnalysedRecording& subject, std::size_t index);

} // namespace drover
