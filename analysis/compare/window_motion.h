#pragma once

#include "analysis/compare/features.h"

#include <vector>

namespace drover {

/// The animals that stay in view, at each step of a window, unwrapped.
struct WindowPaths {
    double interval = 0;
    std::vector<std::vector<Vec2>> herd; ///< by step, then by animal; three animals or more
    std::vector<std::vector<Vec2>> axes; ///< likewise, as unit vectors; empty if the tracks have no bodies
    std::vector<Vec2> dog;               ///< empty unless one stays in view
};

/// Sets the features of shape and motion.
void describeMotion(const WindowPaths& paths, Window& window);

} // namespace drover
