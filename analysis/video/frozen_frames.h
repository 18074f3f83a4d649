#pragma once

#include "analysis/video/tracking.h"

namespace drover {

/// A link or a recorder that stalls writes one picture again and again. This takes out the detections of such repeats,
/// with a warning. They are known by a herd that stops dead, and then jumps to where it has walked meanwhile.
void dropFrozenFrames(Tracking& tracking);

} // namespace drover
