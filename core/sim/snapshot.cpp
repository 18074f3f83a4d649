#include "core/sim/snapshot.h"

#include <algorithm>

namespace drover {

Snapshot between(const Snapshot& before, const Snapshot& after, double time, Vec2 period) {
    Snapshot moment = after;
    moment.time = time;
    if (after.time <= before.time) return moment;
    const double back = std::clamp((after.time - time) / (after.time - before.time), 0.0, 1.0);
    const auto rewind = [&](Vec2& position, Vec2 earlier) {
        position = wrapped(position + back * shortest(earlier - position, period), period);
    };
    for (std::size_t i = 0; i < moment.herd.size(); ++i) rewind(moment.herd[i].position, before.herd[i].position);
    for (std::size_t d = 0; d < moment.dogs.size(); ++d) rewind(moment.dogs[d].position, before.dogs[d].position);
    return moment;
}

} // namespace drover
