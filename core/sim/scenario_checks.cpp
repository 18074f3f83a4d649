#include "core/sim/scenario_checks.h"

#include "core/base/error.h"
#include "core/geo/earth.h"
#include "core/sim/scenario_settings.h"
#include "core/world/goal.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace drover {

namespace {

void requireFree(const Field& field, Vec2 point, const std::string& what) {
    if (field.isFree(point)) return;
    std::string where =
        field.layout().isInObstacle(wrapped(point, field.period())) ? "inside an obstacle" : "on a fence";
    if (!field.isWithinWalls(point))
        where = fmt::format("outside the walls of the {} × {} field", field.size().x, field.size().y);
    if (!field.layout().arena.empty() && !encloses(field.layout().arena, point)) where = "outside the arena";
    throw Error(fmt::format("{} is [{}, {}], which is {}.", what, point.x, point.y, where));
}

/// The placed animals that the count leaves room for.
std::vector<Vec2> requirePlaced(const Field& field, std::vector<Vec2> points, int count, std::string_view key) {
    points.resize(std::min(points.size(), static_cast<std::size_t>(count)));
    for (std::size_t i = 0; i < points.size(); ++i)
        requireFree(field, points[i], fmt::format("Entry {} of {}", i + 1, key));
    return points;
}

void checkGoal(const GoalSettings& goal, const Field& field) {
    if (goal.kind == GoalKind::point) requireFree(field, goal.position.value_or(Vec2{}), "goal.position");
    if (goal.kind == GoalKind::pen && field.layout().pens.empty())
        throw Error("goal.kind is \"pen\", but the field has no pen. Draw one, or set field.pens.");
    if (goal.kind != GoalKind::path) return;
    const Outline& corners = goal.path.corners;
    if (std::ranges::all_of(corners, [&](Vec2 corner) { return corner == corners[0]; }))
        throw Error("goal.kind is \"path\", so goal.path needs two or more different points, as [[x, y], [x, y], …]. "
                    "Draw a path, or set it.");
    requireFree(field, corners.back(), "The end of goal.path");
    for (const Segment& side : sidesOf(corners, false))
        if (field.barriers().clearance(side, 1) <= 0)
            throw Error(fmt::format("goal.path runs into a fence or an obstacle near [{:.4g}, {:.4g}]. Open a gate "
                                    "there, or lead the path round it.",
                                    side.from.x, side.from.y));
}

void checkWays(const GoalSettings& settings, const Field& field, std::span<const Vec2> starts, double herdRadius) {
    constexpr std::size_t mostChecked = 200;
    if (settings.kind == GoalKind::none || field.isBare()) return;
    const Goal goal(settings, field, herdRadius);
    for (const Vec2 from : starts.last(std::min(starts.size(), mostChecked))) {
        const Leg leg = goal.legFrom(from, field);
        if (settings.kind == GoalKind::path ? leg.offset != Vec2{} : std::isfinite(leg.length)) continue;
        throw Error(fmt::format(
            "There is no way from the herd at [{}, {}] {}. It needs a gate (field.gates), and a goal within the walls.",
            from.x, from.y, settings.kind == GoalKind::pen ? "into a pen" : "to the goal"));
    }
}

void checkBodies(const HerdSettings& herd, const Field& field) {
    const Vec2 body = herd.bodySize();
    if (body.y > body.x)
        throw Error(fmt::format("herd.body_width is {}, which is more than herd.body_length, {}.", herd.bodyWidth,
                                herd.bodyLength));
    if (field.boundary() != Boundary::open && herd.count * body.x * body.y > 0.8 * field.size().x * field.size().y)
        throw Error(fmt::format("{} bodies of {:.3g} × {:.3g} have no room on a field of {} × {}. Make the field "
                                "larger, or the herd smaller.",
                                herd.count, body.x, body.y, field.size().x, field.size().y));
}

/// A dog behind a fence can still frighten a herd, so it is refused only if it is in a pen, or has a goal to serve.
void checkDogsCanReach(const Field& field, std::span<const Vec2> dogs, std::vector<Vec2> herd, bool hasGoal,
                       double berth) {
    if (field.isBare() || herd.empty() || dogs.empty()) return;
    herd.resize(std::min<std::size_t>(herd.size(), 200));
    const Routes routes(field, berth);
    const Routes::Destination toHerd = routes.to(field, std::move(herd));
    for (const Vec2 dog : dogs) {
        const bool penned = field.layout().isInPen(dog);
        if ((penned || hasGoal) && std::isinf(routes.from(field, dog, toHerd).length))
            throw Error(fmt::format(
                "The dog at [{}, {}] is {}, with no way to the herd. Move it (dogs.start or dogs.positions), or add "
                "a gate (field.gates).",
                dog.x, dog.y, penned ? "shut in a pen" : "fenced off"));
    }
}

} // namespace

Warnings gatesTooNarrow(const Scenario& scenario) {
    const Settings complete = scenario.complete();
    const double width = readSettings<HerdSettings>(complete).bodySize().y;
    const Field field(readSettings<FieldSettings>(complete));
    for (const Circle& gate : field.layout().gates)
        if (2 * gate.radius <= width)
            return {{"gate_too_narrow",
                     fmt::format("No animal can pass the gate at [{}, {}]: it is {:.3g} wide, and a body is {:.3g}.",
                                 gate.centre.x, gate.centre.y, 2 * gate.radius, width),
                     "herd.body_width"}};
    return {};
}

void checkScenario(const Scenario& scenario) {
    const Settings complete = scenario.complete();
    const Field field(readSettings<FieldSettings>(complete));
    const auto herd = readSettings<HerdSettings>(complete);
    const auto dogs = readSettings<DogSettings>(complete);
    const auto goal = readSettings<GoalSettings>(complete);

    if (!isOnEarth(scenario.units().inFile.place().value_or(Vec2{})))
        throw Error("field.place has a latitude beyond 90°. Give the longitude first.");
    std::vector<Vec2> starts = requirePlaced(field, herd.positions, herd.count, "herd.positions");
    if (std::cmp_less(starts.size(), herd.count) && herd.placement != Placement::field) {
        requireFree(field, starts.emplace_back(herd.start.value_or(Vec2{})), "herd.start");
    }
    std::vector<Vec2> kennels = requirePlaced(field, dogs.positions, dogs.count, "dogs.positions");
    if (std::cmp_less(kennels.size(), dogs.count))
        requireFree(field, kennels.emplace_back(dogs.start.value_or(Vec2{})), "dogs.start");
    checkBodies(herd, field);
    checkGoal(goal, field);
    checkWays(goal, field, starts, scenario.traits().packedRadius(static_cast<std::size_t>(herd.count)));
    // A herd that is spread over the whole field is anywhere but in a pen.
    if (herd.placement == Placement::field && field.isFree(*herd.start)) starts.push_back(*herd.start);
    checkDogsCanReach(field, kennels, starts, goal.kind != GoalKind::none && herd.placement != Placement::field,
                      scenario.traits().personalSpace / 2);
}

} // namespace drover
