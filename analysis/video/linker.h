#pragma once

#include "analysis/video/detectors/bodies.h"

#include <cstdint>
#include <span>
#include <vector>

namespace drover {

/// The animals of one frame, on the ground: in the first frame's pixels, so sizes do not change with the camera's
/// height.
struct FrameBodies {
    double time = 0;
    std::vector<Body> bodies;
};

/// For each body, frame after frame, the id of its animal, counted from 0. A track waits
/// `longestGap` frames for its animal. Where two animals could nearly as well have changed places, both get new ids.
std::vector<std::uint32_t> linkBodies(std::span<const FrameBodies> frames, int longestGap);

} // namespace drover
