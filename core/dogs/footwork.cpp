#include "core/dogs/footwork.h"

#include <algorithm>
#include <utility>

namespace drover {
namespace {

struct Standstill {
    Vec2 post;
    double seconds = 0;
    double lastTime = 0;
};

struct Hindrance {
    Vec2 place;
    double since = 0;
    double until = 0;
};

/// The dog has lately been kept in one place, as when a fence cuts its way round the herd.
bool isHindered(const DogView& view, std::size_t dog) {
    constexpr double secondsToNotice = 5;
    auto& hindrances = view.memory.of<std::vector<Hindrance>>();
    hindrances.resize(view.dogs.size());
    Hindrance& own = hindrances[dog];
    if (length(view.field.offset(own.place, view.dogs[dog].position)) > 3 * view.estimate.personalSpace)
        own = {view.dogs[dog].position, view.time(), own.until};
    if (view.time() > own.since + secondsToNotice * view.second)
        own.until = view.time() + secondsToNotice * view.second;
    return view.time() < own.until;
}

} // namespace

Parameter paceParameter() {
    return {.key = "pace",
            .label = "Speed (× a fleeing sheep's)",
            .range = {0.1, 5},
            .meaning = Meaning::dogSpeed,
            .search = Range{0.4, 3},
            .help = "A dog's top speed, as a multiple of a fleeing animal's."};
}

Vec2 stepTowards(const DogView& view, const Dog& dog, Vec2 point) {
    return view.routes.stepTowards(view.field, dog.position, point);
}

Vec2 stepRoundHerd(const DogView& view, const Task& task, std::size_t dog, Vec2 target, double widestCast) {
    constexpr double stride = toRadians(30);
    const Dog& own = view.dogs[dog];
    const Vec2 from = view.field.offset(task.centre, own.position);
    const Vec2 to = view.field.offset(task.centre, target);
    const double angle = angleBetween(from, to);
    if (std::abs(angle) <= stride || !view.field.isClear(own.position, task.centre) || isHindered(view, dog))
        return stepTowards(view, own, target);

    // The farther round it has to go, the wider it casts.
    const Vec2 size = view.field.size();
    const double room = view.field.boundary() == Boundary::open ? infinity : std::min(size.x, size.y) / 5;
    const double wide = std::max(length(to), task.radius + std::min({view.estimate.flightDistance, room, widestCast}));
    const double radius = std::lerp(length(to), wide, std::clamp((std::abs(angle) - stride) / (2 * stride), 0.0, 1.0));
    const double tangent = length(from) > radius ? std::acos(radius / length(from)) : 0;
    const double turn = std::copysign(std::clamp(tangent, stride, std::abs(angle)), angle);
    return stepTowards(view, own, view.field.move(task.centre, radius * turned(unit(from), turn)));
}

Vec2 withPressure(const DogView& view, const Task& task, std::size_t dog, Vec2 post, double secondsToWait) {
    constexpr double secondsToWalkUp = 8;
    constexpr double secondsToPress = 16;
    constexpr double secondsToBackOff = 10;
    auto& standstills = view.memory.of<std::vector<Standstill>>();
    standstills.resize(view.dogs.size());
    Standstill& still = standstills[dog];
    const double space = view.estimate.personalSpace;
    const bool presses = still.seconds < secondsToWait + secondsToPress;
    if (length(view.field.offset(still.post, post)) > 2 * space)
        still = {post, presses ? still.seconds / 2 : 0, view.time()};
    const Dog& itself = view.dogs[dog];
    const bool isOnItsWay = still.seconds < secondsToWait && length(itself.velocity) > view.estimate.drivenSpeed / 4 &&
                            length(view.field.offset(itself.position, post)) > view.estimate.flightDistance;
    const double passed = (view.time() - std::exchange(still.lastTime, view.time())) / view.second;
    if (!isOnItsWay)
        still.seconds = std::fmod(still.seconds + passed, secondsToWait + secondsToPress + secondsToBackOff);
    const GoalSettings& goal = view.goal.settings();
    const bool isThere = goal.uses("goal.radius") && task.leg.length < goal.radius &&
                         task.radius < view.estimate.gatheredRadius(view.headCount) / 2;
    if (still.seconds < secondsToWait || task.members.empty() || !view.goal.exists() || isThere) return post;

    const Vec2 own = view.field.offset(task.centre, post);
    const Vec2 animal =
        task.centre + std::ranges::min(task.members, {}, [&](Vec2 member) { return lengthSquared(member - own); });
    const Vec2 outward = view.field.offset(animal, post);
    const double zone = view.estimate.flightDistance;
    if (!presses) return view.field.move(animal, 2 * zone * unit(unit(outward) + 2 * view.field.push(animal, zone)));
    return view.field.move(animal, std::max(0.1, 1 - (still.seconds - secondsToWait) / secondsToWalkUp) * outward);
}

std::optional<Vec2> nearestAnimal(const DogView& view, Vec2 point) {
    std::optional<Vec2> nearest;
    double least = infinity;
    for (std::size_t i = 0; i < view.herd.size(); ++i) {
        const double squared = lengthSquared(view.field.offset(point, view.herd.positions[i]));
        if (squared >= least) continue;
        least = squared;
        nearest = view.herd.positions[i];
    }
    return nearest;
}

bool hasAnimalWithin(const DogView& view, Vec2 point, double distance) {
    for (std::size_t i = 0; i < view.herd.size(); ++i) {
        const Vec2 animal = view.herd.positions[i];
        if (lengthSquared(view.field.offset(point, animal)) < square(distance) && view.field.isClear(point, animal))
            return true;
    }
    return false;
}

} // namespace drover
