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

/// For each body, frame after frame, the unbroken piece of a track that it is in, counted from 0. Where two animals
/// could nearly as well have changed places, both pieces end.
std::vector<std::uint32_t> linkBodies(std::span<const FrameBodies> frames);

} // namespace drover
