#include "core/dogs/steering.h"

#include <algorithm>
#include <numeric>

namespace drover {

namespace {

struct Gathering {
    bool goesOn = false;
};

/// A herd that is hollow or wide may leave the steering point outside everyone's zone. This is the distance, no greater
/// than the stance's own, at which some animal is within `reach` of it.
double pressedIn(const Task& task, const Stance& stance, double reach) {
    double distance = 0;
    for (const Vec2 member : task.members)
        if (const double room = square(reach) - square(cross(member, stance.rearward)); room > 0)
            distance = std::max(distance, dot(member, stance.rearward) + std::sqrt(room));
    return std::min(distance, stance.distance);
}

} // namespace

void SteeringSettings::describe(Schema<SteeringSettings>& s) {
    using S = SteeringSettings;
    constexpr Shown folded = Shown::folded;
    s.add(&S::pace, paceParameter());
    s.add(&S::standOff, {.key = "stand_off",
                         .label = "Stay behind (flight distances)",
                         .range = {0, 1.5},
                         .search = Range{0.1, 1.2},
                         .help = "The steering point lies this many flight distances behind the herd's edge."});
    s.add(&S::edge, {.key = "edge",
                     .label = "Closing speed (× a driven sheep's)",
                     .range = {0.1, 10},
                     .shown = folded,
                     .search = Range{0.5, 4},
                     .help = "Inside the flight zone a dog closes in at this multiple of a driven animal's speed."});
    s.add(&S::press, {.key = "press",
                      .label = "Press on until sheep move",
                      .shown = folded,
                      .help = "Move the steering point in until some animal is well inside the flight zone."});
    s.add(&S::gather, {.key = "gather",
                       .label = "Fetch strays beyond (herd radii)",
                       .range = {0.2, 100},
                       .shown = folded,
                       .search = Range{0.4, 2},
                       .help = "An animal is fetched when it is this many gathered radii from the centre."});
    s.add(&S::stopTurn, {.key = "stop_turn",
                         .label = "Head off beyond",
                         .unit = units::degree,
                         .range = {20, 180},
                         .shown = folded,
                         .search = Range{40, 180},
                         .help = "Head the herd off when it moves this far from its way; 180 never does."});
    s.add(&S::preTurn, {.key = "pre_turn",
                        .label = "Go wide before bends",
                        .shown = folded,
                        .help = "Move to the outside of a sharp bend before the herd gets there."});
}

Vec2 Steering::rearwardOf(const DogView& view, const Task& task) const {
    const Vec2 way = task.way();
    const bool moves = length(task.velocity) > view.estimate.drivenSpeed / 3;
    if (moves && std::abs(angleBetween(way, task.velocity)) > toRadians(p_.stopTurn))
        return unit(unit(task.velocity) - way, -way);
    const bool bends = task.leg.onward != Vec2{} && std::abs(angleBetween(way, task.leg.onward)) > pi / 4;
    if (p_.preTurn && bends && length(task.leg.offset) < 2 * task.radius) return -unit(2 * way + task.leg.onward);
    return -way;
}

void Steering::steer(const DogView& view, std::span<Dog> next) const {
    const Task task = Task::takeUp(view);
    const double zone = view.estimate.flightDistance;
    Stance stance{rearwardOf(view, task), task.radius + p_.standOff * zone};
    if (p_.press && p_.standOff < 1) stance.distance = pressedIn(task, stance, std::midpoint(p_.standOff, 1.0) * zone);
    const std::vector<double> places = placesAcross(view, task, stance.rearward);
    // A gathering, once begun, goes on until the herd is well inside the limit.
    bool& gathering = view.memory.of<Gathering>().goesOn;
    const double limit = (gathering ? 0.75 : 1) * p_.gather * view.estimate.gatheredRadius(view.headCount);
    // A herd that has opened round the dog cannot be pushed, however near its animals are.
    const bool hollow = p_.press && stance.distance < task.radius / 2;
    const auto strays = straysFor(view, task, hollow ? std::min(limit, task.radius / 2) : limit);
    gathering = std::ranges::any_of(strays, [](const auto& stray) { return stray.has_value(); });

    for (std::size_t d = 0; d < next.size(); ++d) {
        Dog& dog = next[d];
        if (task.members.empty() || (!strays[d] && task.way() == Vec2{})) {
            dog.target = dog.position;
        } else if (strays[d]) {
            dog.target =
                view.field.move(view.field.move(task.centre, *strays[d]), p_.standOff * zone * unit(*strays[d]));
        } else {
            // While others gather, a dog waits at the edge of the zone.
            const Stance own{stance.rearward, gathering ? task.radius + zone : stance.distance};
            dog.target = view.field.move(task.centre, post(view, task, own, places[d], d));
        }
        if (strays[d] || !gathering) dog.target = withPressure(view, task, d, dog.target);
        dog.velocity = velocityFor(view, stepRoundHerd(view, task, d, dog.target), p_.pace * view.estimate.fleeSpeed);
        const Vec2 inward = unit(view.field.offset(dog.position, task.centre));
        const double haste = dot(dog.velocity, inward) - p_.edge * view.estimate.drivenSpeed;
        if (haste > 0 && hasAnimalWithin(view, dog.position, zone)) dog.velocity -= haste * inward;
    }
}

} // namespace drover
