#include "core/world/goal.h"

#include <algorithm>

namespace drover {

void GoalSettings::describe(Schema<GoalSettings>& s) {
    using G = GoalSettings;
    s.add(&G::kind, {.key = "kind",
                     .label = "Goal",
                     .choices = {"none", "direction", "point", "pen", "path"},
                     .help = "Where the herd should go. A run ends when it gets there."});
    s.add(&G::position, {.key = "position",
                         .unit = units::metre,
                         .range = coordinateRange,
                         .help = "The point to reach, or a point on a direction's finishing line. If not given, it "
                                 "lies in the north-east."});
    s.add(&G::direction, {.key = "direction",
                          .unit = units::degree,
                          .range = {-180, 360},
                          .help = "The way to go, anticlockwise from east: 90 is north."});
    s.add(&G::radius, {.key = "radius",
                       .unit = units::metre,
                       .range = {0.1, 1000},
                       .help = "The herd has arrived when its centre is this near the point or the path's end. Also "
                               "half the path's width."});
    s.add(&G::share, {.key = "share",
                      .label = "Share that must arrive",
                      .range = {0.01, 1},
                      .help = "The share of the herd that must be over the line, or in a pen."});
    s.add(&G::keep,
          {.key = "keep", .label = "Keep penned", .help = "An animal that has entered a pen cannot leave it."});
    s.add(&G::path, {.key = "path",
                     .unit = units::metre,
                     .range = coordinateRange,
                     .shown = Shown::never,
                     .help = "The points of a path, as [[x, y], [x, y], …]."});
    s.add(&G::pull, {.key = "pull",
                     .label = "Pull of the path",
                     .unit = units::factor,
                     .range = {0, 10},
                     .help = "How strongly animals follow the path by themselves. At 0 they must be driven along it."});
}

bool GoalSettings::uses(std::string_view key) const {
    const auto among = [&](std::initializer_list<std::string_view> keys) { return std::ranges::count(keys, key) > 0; };
    switch (kind) {
    case GoalKind::direction: return among({"goal.kind", "goal.position", "goal.direction", "goal.share"});
    case GoalKind::point: return among({"goal.kind", "goal.position", "goal.radius"});
    case GoalKind::pen: return among({"goal.kind", "goal.share", "goal.keep"});
    case GoalKind::path: return among({"goal.kind", "goal.path", "goal.radius", "goal.pull"});
    default: return key == "goal.kind";
    }
}

Goal::Goal(const GoalSettings& settings, const Field& field, double herdRadius)
    : Goal(settings, field, settings.kind == GoalKind::none ? Routes() : Routes(field, herdRadius)) {}

Goal::Goal(const GoalSettings& settings, const Field& field, Routes routes)
    : settings_(settings), position_(settings.position.value_or(Vec2{})),
      forward_(direction(toRadians(settings.direction))), herdRadius_(routes.berth()), routes_(std::move(routes)) {
    if (!exists()) return;
    if (settings.kind == GoalKind::path) {
        path_ = DrawnPath(settings.path.corners, settings.radius);
        position_ = path_.points().back();
    }
    destination_ = routes_.to(field, endsIn(field));
}

std::vector<Vec2> Goal::endsIn(const Field& field) const {
    std::vector<Vec2> ends;
    if (settings_.kind == GoalKind::point) return {position_};
    if (settings_.kind == GoalKind::pen) {
        std::ranges::transform(field.layout().pens, std::back_inserter(ends), pointInside);
    } else if (settings_.kind == GoalKind::path) {
        for (std::size_t i = 0; i < path_.points().size(); i += 8) ends.push_back(path_.points()[i]);
    } else {
        constexpr int eachSide = 16;
        for (int i = -eachSide; i <= eachSide; ++i)
            ends.push_back(position_ + length(field.size()) * i / eachSide * leftOf(forward_));
    }
    std::erase_if(ends, [&](Vec2 end) { return !field.isFree(end); });
    return ends;
}

Leg Goal::legFrom(Vec2 centre, const Field& field) const {
    if (!exists()) return {};
    if (settings_.kind == GoalKind::path)
        return {herdRadius_ * flowAt(centre, {}, field), {}, path_.lengthLeft(field, centre)};
    if (settings_.kind == GoalKind::direction) {
        const double left = std::max(0.0, dot(position_ - centre, forward_));
        const Segment ahead{centre, centre + left * forward_};
        if (left == 0 || routes_.barriers().clearance(ahead, herdRadius_) >= herdRadius_)
            return {std::max(left, herdRadius_) * forward_, {}, left};
    }
    return routes_.from(field, centre, destination_);
}

Vec2 Goal::flowAt(Vec2 point, Vec2 heading, const Field& field) const {
    const Vec2 flow = path_.flowAt(field, point, heading);
    return flow != Vec2{} ? flow : unit(routes_.from(field, point, destination_).offset);
}

bool Goal::isAtPathsEnd(Vec2 animal, const Field& field) const {
    return length(field.offset(animal, position_)) <= settings_.radius && field.isClear(animal, position_) &&
           length(field.offset(path_.points().front(), position_)) >= settings_.radius &&
           path_.lengthLeft(field, animal) <= 2 * settings_.radius;
}

bool Goal::hasArrived(Vec2 animal, const Field& field) const {
    if (settings_.kind == GoalKind::pen) return field.layout().isInPen(animal);
    return settings_.kind == GoalKind::direction && dot(animal - position_, forward_) >= 0;
}

std::size_t Goal::arrivals(const HerdState& herd, const Field& field) const {
    if (!settings_.uses("goal.share")) return 0;
    std::size_t count = 0;
    for (std::size_t i = 0; i < herd.size(); ++i) count += hasArrived(herd.position(i), field) ? 1 : 0;
    return count;
}

bool Goal::isReached(const HerdState& herd, const HerdShape& shape, const HerdTraits& traits,
                     const Field& field) const {
    if (!exists() || herd.size() == 0) return false;
    if (settings_.uses("goal.share"))
        return static_cast<double>(arrivals(herd, field)) >= settings_.share * static_cast<double>(herd.size()) - 1e-9;
    if (length(field.offset(shape.centre, position_)) > settings_.radius || !field.isClear(shape.centre, position_))
        return false;
    // A path that ends where it starts is a circuit, with no end to reach.
    if (settings_.kind == GoalKind::path)
        return length(field.offset(path_.points().front(), position_)) >= settings_.radius;
    return length(shape.farthest) <= traits.gatheredRadius(herd.size());
}

} // namespace drover
