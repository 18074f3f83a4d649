#pragma once

#include "analysis/video/detectors/detector.h"

namespace drover {

/// Animals that a trained network recognises. It finds their size by itself, and follows it from frame to frame.
DetectorEntry networkDetector();

} // namespace drover
