#pragma once

#include "analysis/video/detectors/detector.h"

namespace drover {

/// Animals that differ from the picture that a fixed camera usually sees.
DetectorEntry backgroundDetector();
/// Animals of another colour than the ground.
DetectorEntry colourDetector();
/// The first of those if the camera is fixed and the animals stand out from its background, and else the second.
DetectorEntry contrastDetector();

} // namespace drover
