#pragma once

#include "core/base/range.h"
#include "core/world/dog.h"

#include <cstdint>

namespace drover {

/// One moment of a simulation, in the scenario's coordinates. Animals are in the order of their ids.
struct Snapshot {
    struct Sheep {
        Vec2 position;
        Vec2 velocity;
        float bearing = 0; ///< of the body if it has one, else of the heading; in radians
        float fear = 0;
    };

    std::int64_t step = 0;
    double time = 0;
    std::vector<Sheep> herd;
    std::vector<Dog> dogs;
    std::size_t arrivals = 0;      ///< in a pen, or over the finishing line
    double goalDistance = missing; ///< of the herd's centre, by its route
    Vec2 bodySize;                 ///< the length and the width of an animal; zero for points
};

/// The moment at `time` between two successive snapshots. Velocities are those of the step between them.
Snapshot between(const Snapshot& before, const Snapshot& after, double time, Vec2 period);

} // namespace drover
