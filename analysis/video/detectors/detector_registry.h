#pragma once

#include "analysis/video/detectors/detector.h"

namespace drover {

const std::vector<DetectorEntry>& detectors();

/// The network, unless plain contrast suits the footage better. Null if neither finds animals.
std::unique_ptr<Detector> bestDetector(const Survey& survey, const DetectorSettings& settings);

} // namespace drover
