#include "core/world/dog.h"

#include <algorithm>

namespace drover {

void DogLimits::describe(Schema<DogLimits>& s) {
    s.add(&DogLimits::topSpeed, {.key = "top_speed",
                                 .unit = units::metrePerSecond,
                                 .range = {1e-9, 1e9},
                                 .shown = Shown::folded,
                                 .unset = "no limit",
                                 .help = "No dog runs faster. If not given, there is no limit."});
    s.add(&DogLimits::topAcceleration,
          {.key = "top_acceleration",
           .unit = units::metrePerSecondSquared,
           .range = {1e-9, 1e9},
           .shown = Shown::folded,
           .unset = "no limit",
           .help = "No dog speeds up, brakes or swerves harder. If not given, there is no limit."});
    s.add(&DogLimits::topTurn, {.key = "top_turn",
                                .label = "Top turning rate",
                                .unit = units::degreePerSecond,
                                .range = {1e-9, 1e9},
                                .shown = Shown::folded,
                                .unset = "no limit",
                                .help = "No moving dog turns faster. If not given, there is no limit."});
}

Vec2 DogLimits::allowed(Vec2 last, Vec2 wanted, double dt) const {
    if (topSpeed) wanted = atMost(wanted, *topSpeed);
    if (topAcceleration) wanted = last + atMost(wanted - last, *topAcceleration * dt);
    const double turn = angleBetween(last, wanted);
    if (!topTurn || last == Vec2{} || std::abs(turn) <= toRadians(*topTurn) * dt) return wanted;
    const Vec2 farthest = turned(unit(last), std::copysign(toRadians(*topTurn) * dt, turn));
    return std::max(0.0, dot(wanted, farthest)) * farthest;
}

Vec2 DogPath::at(double time) const {
    const auto after = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    if (after == 0) return positions.front();
    if (after == times.size()) return positions.back();
    const double share = (time - times[after - 1]) / (times[after] - times[after - 1]);
    return positions[after - 1] + share * (positions[after] - positions[after - 1]);
}

} // namespace drover
