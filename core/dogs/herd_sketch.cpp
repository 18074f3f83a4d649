#include "core/dogs/herd_sketch.h"

#include <algorithm>

namespace drover {
namespace {

constexpr std::size_t mostGroups = 8;
constexpr std::size_t mostLookedAt = 400;
constexpr double company = 13;  // animals, among which one does not long for others
constexpr double fenceTurn = 1; // how far a fence at contact turns a herd, in radians for each of its radii walked

struct Member {
    Vec2 position;
    Vec2 velocity;
    double left = 0;
};

/// The first of `members` is the hindmost.
SketchedGroup groupOf(const View& view, std::span<const Member> members, double fading) {
    const Member& last = members[0];
    double total = 0;
    double squares = 0;
    Vec2 offset;
    Vec2 velocity;
    for (const Member& one : members) {
        const double weight = std::exp(fading * (one.left - last.left));
        const Vec2 own = view.field.offset(last.position, one.position);
        total += weight;
        offset += weight * own;
        squares += weight * lengthSquared(own);
        velocity += weight * one.velocity;
    }
    return {.centre = view.field.move(last.position, offset / total),
            .heading = unit(velocity, {1, 0}),
            .speed = length(velocity) / total,
            .radius = std::sqrt(2 * std::max(0.0, squares / total - lengthSquared(offset / total))),
            .weight = std::sqrt(static_cast<double>(members.size())),
            .loneliness = std::max(0.0, 1 - static_cast<double>(members.size() - 1) / company)};
}

} // namespace

void SketchedGroup::advance(const View& view, GroundMap& map, std::span<const Dog> dogs, Vec2 flock, double dt,
                            double agility) {
    const Response response = view.traits.responseToDogs();
    const double zone = view.traits.flightDistance;
    double most = 0;
    double pace = 0;
    Vec2 away;
    Vec2 course;
    for (const Dog& dog : dogs) {
        const Vec2 offset = view.field.offset(dog.position, centre);
        const double distance = length(offset);
        const double fear = response.fades ? std::exp(-distance / (2 * zone))
                                           : std::clamp(0.5 + (zone - distance) / (2 * radius + zone / 10), 0.0, 1.0);
        const Vec2 outward = unit(offset);
        most = std::max(most, fear);
        pace = std::max(pace, fear * length(dog.velocity));
        away += fear * outward;
        course += fear * std::max(0.0, dot(dog.heading, outward)) * dog.heading;
    }
    const Vec2 longing = 2 * loneliness / map.radius() * view.field.offset(centre, flock);
    const Vec2 wanted = unit(heading + longing + response.away * most * unit(away) + response.along * course, heading);
    const double share = 1 - std::exp(-agility * response.turnRate * dt);
    const double walked = speed * dt / map.radius();
    const Vec2 before = heading;
    heading = turned(heading, share * angleBetween(heading, wanted));
    heading = unit(heading + fenceTurn * walked * map.at(centre).push, heading);
    speed += (response.speed * most + response.paceShare * pace - speed) * dt / (dt + response.speedTime);
    centre = map.move(centre, dt * speed / 2 * (before + heading));
}

std::vector<SketchedGroup> sketchOf(const View& view, GroundMap& map, double focus) {
    const HerdState& herd = view.herd;
    std::vector<Member> members;
    for (std::size_t i = 0; i < herd.size(); i += herd.size() / mostLookedAt + 1) {
        if (view.goal.keepsPenned() && view.goal.hasArrived(herd.position(i), view.field)) continue;
        members.push_back({herd.position(i), herd.velocity(i), map.at(map.offFences(herd.position(i))).left});
    }
    std::ranges::stable_sort(members, std::greater(), &Member::left);
    std::vector<SketchedGroup> groups;
    for (std::span<Member> rest = members; !rest.empty() && groups.size() < mostGroups;) {
        const Vec2 last = rest[0].position;
        const auto others = std::ranges::stable_partition(rest.subspan(1), [&](const Member& one) {
            return length(view.field.offset(last, one.position)) < 4.5 * map.radius() &&
                   view.field.isClear(last, one.position);
        });
        SketchedGroup& group =
            groups.emplace_back(groupOf(view, rest.first(rest.size() - others.size()), focus / (3 * map.radius())));
        group.centre = map.offFences(group.centre);
        rest = rest.last(others.size());
    }
    if (groups.empty()) return groups;
    std::ranges::stable_sort(std::span(groups).subspan(1), std::greater(), &SketchedGroup::weight);
    groups.resize(std::min<std::size_t>(groups.size(), 3));
    groups[0].weight = std::sqrt(static_cast<double>(members.size()));
    double total = 0;
    for (const SketchedGroup& group : groups) total += group.weight;
    for (SketchedGroup& group : groups) group.weight /= total;
    return groups;
}

} // namespace drover
