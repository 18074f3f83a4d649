#include "core/world/goal.h"

namespace drover {

void GoalSettings::describe(Schema<GoalSettings>& s) {
    s.add(&GoalSettings::kind, {.key = "kind",
                                .label = "Goal",
                                .choices = {"none", "point"},
                                .help = "Where the dogs take the herd. A run ends when it gets there."});
    s.add(&GoalSettings::position, {.key = "position",
                                    .unit = "m",
                                    .range = coordinateRange,
                                    .help = "The point to reach. If not given, it lies in the north-east."});
    s.add(&GoalSettings::radius, {.key = "radius",
                                  .unit = "m",
                                  .range = {0.1, 1000},
                                  .help = "The gathered herd has arrived when its centre is this near the point."});
}

Vec2 Goal::wayFrom(Vec2 centre, const Field& field) const {
    return exists() ? unit(field.offset(centre, settings_.position.value_or(centre))) : Vec2{};
}

bool Goal::isReached(std::size_t count, const HerdShape& shape, const HerdTraits& traits, const Field& field) const {
    return exists() && count > 0 && length(shape.farthest) <= traits.gatheredRadius(count) &&
           length(field.offset(shape.centre, settings_.position.value_or(shape.centre))) <= settings_.radius;
}

} // namespace drover
