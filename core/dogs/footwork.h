#pragma once

#include "core/dogs/task.h"

#include <algorithm>

namespace drover {

/// The one speed setting that every strategy has.
Parameter paceParameter();

/// From `dog` to the next corner of its route to `point`.
Vec2 stepTowards(const View& view, const Dog& dog, Vec2 point);
/// The velocity that covers `step` at up to `speed`, without overshooting.
inline Vec2 velocityFor(const View& view, Vec2 step, double speed) {
    return std::min(speed, length(step) / view.dt) * unit(step);
}
/// The step towards `dog.target` that goes round the task's animals, outside their flight zone where there is room.
Vec2 stepRoundHerd(const View& view, const Task& task, const Dog& dog);
/// The position of the animal nearest to `point`; none if the herd is empty.
std::optional<Vec2> nearestAnimal(const View& view, Vec2 point);
bool hasAnimalWithin(const View& view, Vec2 point, double distance);

} // namespace drover
