#include "core/sim/start.h"

#include "core/base/error.h"

#include <fmt/format.h>

namespace drover {
namespace {

void requireFree(const Field& field, Vec2 point, std::string_view key) {
    if (field.isFree(point)) return;
    throw Error(fmt::format("{} is [{}, {}], which is outside the walls of the {} × {} field.", key, point.x, point.y,
                            field.size().x, field.size().y));
}

/// Even over the free part of a disc whose centre is free.
Vec2 pointInDisc(Vec2 centre, double radius, const Field& field, Random& random) {
    radius = field.boundary() == Boundary::walls ? std::min(radius, length(field.size())) : radius;
    for (int attempt = 0; attempt < 10'000; ++attempt) {
        const double distance = radius * std::sqrt(random.uniform());
        const Vec2 point = centre + distance * random.unitVector();
        if (field.isFree(point)) return point;
    }
    return centre;
}

} // namespace

void checkPossible(const Scenario& scenario) {
    const Settings complete = scenario.complete();
    const Field field(readSettings<FieldSettings>(complete));
    const auto herd = readSettings<HerdSettings>(complete);
    const auto dogs = readSettings<DogSettings>(complete);
    const auto goal = readSettings<GoalSettings>(complete);
    if (herd.count > 0) requireFree(field, herd.start.value_or(Vec2{}), "herd.start");
    if (dogs.count > 0) requireFree(field, dogs.start.value_or(Vec2{}), "dogs.start");
    if (goal.kind == GoalKind::point) requireFree(field, goal.position.value_or(Vec2{}), "goal.position");
}

Start placeAnimals(const Settings& complete, const Field& field, const HerdTraits& traits) {
    const auto seed = static_cast<std::uint64_t>(readSettings<RunSettings>(complete).seed);
    const auto herd = readSettings<HerdSettings>(complete);
    const auto dogs = readSettings<DogSettings>(complete);
    const Vec2 centre = herd.start.value_or(Vec2{});
    const Vec2 kennel = dogs.start.value_or(Vec2{});

    Start start;
    for (std::uint32_t id = 0; id < static_cast<std::uint32_t>(herd.count); ++id) {
        Random random(seed, 0, id, Purpose::placement);
        start.positions.push_back(pointInDisc(centre, herd.startRadius.value_or(0), field, random));
        start.velocities.push_back(traits.calmSpeed * random.unitVector());
    }
    for (int d = 0; d < dogs.count; ++d)
        start.dogs.push_back(field.move(kennel, {(d - (dogs.count - 1) / 2.0) * 2 * traits.personalSpace, 0}));
    return start;
}

} // namespace drover
