#include "core/dogs/footwork.h"

#include <algorithm>

namespace drover {

Parameter paceParameter() {
    return {.key = "pace",
            .label = "Speed (× a fleeing sheep's)",
            .range = {0.1, 5},
            .meaning = Meaning::dogSpeed,
            .search = Range{0.4, 3},
            .help = "A dog's top speed, as a multiple of a fleeing animal's."};
}

Vec2 stepTowards(const View& view, const Dog& dog, Vec2 point) {
    return view.routes.stepTowards(view.field, dog.position, point);
}

Vec2 stepRoundHerd(const View& view, const Task& task, const Dog& dog) {
    constexpr double stride = toRadians(30);
    const Vec2 from = view.field.offset(task.centre, dog.position);
    const Vec2 to = view.field.offset(task.centre, dog.target);
    const double angle = angleBetween(from, to);
    if (std::abs(angle) <= stride || !view.field.isClear(dog.position, task.centre))
        return stepTowards(view, dog, dog.target);

    // The farther round it has to go, the wider it casts.
    const Vec2 size = view.field.size();
    const double room = view.field.boundary() == Boundary::open ? infinity : std::min(size.x, size.y) / 5;
    const double wide = std::max(length(to), task.radius + std::min(view.traits.flightDistance, room));
    const double radius = std::lerp(length(to), wide, std::clamp((std::abs(angle) - stride) / (2 * stride), 0.0, 1.0));
    const double tangent = length(from) > radius ? std::acos(radius / length(from)) : 0;
    const double turn = std::copysign(std::clamp(tangent, stride, std::abs(angle)), angle);
    return stepTowards(view, dog, view.field.move(task.centre, radius * turned(unit(from), turn)));
}

std::optional<Vec2> nearestAnimal(const View& view, Vec2 point) {
    std::optional<Vec2> nearest;
    double least = infinity;
    for (std::size_t i = 0; i < view.herd.size(); ++i) {
        const double squared = lengthSquared(view.field.offset(point, view.herd.position(i)));
        if (squared >= least) continue;
        least = squared;
        nearest = view.herd.position(i);
    }
    return nearest;
}

bool hasAnimalWithin(const View& view, Vec2 point, double distance) {
    for (std::size_t i = 0; i < view.herd.size(); ++i) {
        const Vec2 animal = view.herd.position(i);
        if (lengthSquared(view.field.offset(point, animal)) < square(distance) && view.field.isClear(point, animal))
            return true;
    }
    return false;
}

} // namespace drover
