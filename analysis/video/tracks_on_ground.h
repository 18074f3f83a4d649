#pragma once

#include "analysis/video/ground_scale.h"

namespace drover {

/// The tracks of footage under its scale, its frame rate and its roles. It decodes no frame, so it is quick. Its errors
/// name the file.
Recording tracksOnGround(const Tracking& tracking, const FootageSetting& footage);

} // namespace drover
