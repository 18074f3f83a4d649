#pragma once

#include "analysis/figures/figure.h"

#include <vector>

namespace drover {

/// For each frame, its time when the clips are played end to end.
std::vector<double> playingTimes(const Tracks& tracks);

/// Animals per frame, with the gaps and the suspect jumps, against that time.
Figure qualityFigure(const AnalysedRecording& subject);

} // namespace drover
