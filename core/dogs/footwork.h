#pragma once

#include "core/dogs/task.h"

#include <algorithm>

namespace drover {

/// The one speed setting that every strategy has.
Parameter paceParameter();

/// From `dog` to the next corner of its route to `point`.
Vec2 stepTowards(const DogView& view, const Dog& dog, Vec2 point);
/// The velocity that covers `step` at up to `speed`, without overshooting.
inline Vec2 velocityFor(const DogView& view, Vec2 step, double speed) {
    return std::min(speed, length(step) / view.dt) * unit(step);
}
/// The `dog`th's step towards `target` that goes round the task's animals, outside their flight zone where there is
/// room, but no further than `widestCast` beyond the herd's edge.
Vec2 stepRoundHerd(const DogView& view, const Task& task, std::size_t dog, Vec2 target, double widestCast = infinity);
/// The `dog`th's `post`, unless that has long stayed in one place, as nothing moves. Then the dog by turns walks up to
/// the nearest animal, and backs out of its flight zone, which lets it out of a corner.
Vec2 withPressure(const DogView& view, const Task& task, std::size_t dog, Vec2 post, double secondsToWait = 5);
/// The position of the animal nearest to `point`; none if the herd is empty.
std::optional<Vec2> nearestAnimal(const DogView& view, Vec2 point);
bool hasAnimalWithin(const DogView& view, Vec2 point, double distance);

} // namespace drover
