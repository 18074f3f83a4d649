#pragma once

#include "core/base/vec2.h"

#include <vector>

namespace drover {

struct Dog {
    Vec2 position;
    Vec2 heading{0, 1};
    Vec2 velocity; ///< the last step over its duration; a strategy writes the step that it wants here
    Vec2 target;   ///< the steering point that it is making for
};

/// Where a recorded dog was, with time counted from the start of the simulation.
struct DogPath {
    std::vector<double> times; ///< rising, and never empty
    std::vector<Vec2> positions;

    /// Linear across gaps; the dog waits at either end.
    Vec2 at(double time) const;
};

} // namespace drover
