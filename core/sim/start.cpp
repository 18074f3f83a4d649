#include "core/sim/start.h"

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/sim/scenario_settings.h"
#include "core/world/goal.h"

#include <algorithm>
#include <utility>

namespace drover {

namespace {

constexpr int mostAttempts = 10'000;

/// Even over the part of a disc or a square that can be seen from its centre, which is free.
Vec2 pointNear(Vec2 centre, double radius, Placement shape, const Field& field, Random& random) {
    if (field.boundary() == Boundary::walls || !field.layout().arena.empty())
        radius = std::min(radius, length(field.bounds().size));
    for (int attempt = 0; attempt < mostAttempts && radius > 0; ++attempt) {
        const Vec2 draws{random.uniform(), random.uniform()};
        const Vec2 offset =
            shape == Placement::disc ? std::sqrt(draws.x) * direction(twoPi * draws.y) : 2 * draws - Vec2{1, 1};
        const Vec2 point = centre + radius * offset;
        if (field.isFree(point) && field.isClear(centre, point)) return point;
        if (attempt % 100 == 99) radius /= 2; // the free part is a small corner of it
    }
    return centre;
}

Vec2 pointAnywhere(const Field& field, Random& random) {
    for (int attempt = 0; attempt < mostAttempts; ++attempt) {
        const auto [centre, size] = field.bounds();
        const Vec2 point = centre - size / 2 + Vec2{random.uniform() * size.x, random.uniform() * size.y};
        if (field.isFree(point) && !field.layout().isInPen(point)) return point;
    }
    throw Error("herd.placement is \"field\", but obstacles and pens leave no room on it.");
}

} // namespace

Start placeAnimals(const Settings& complete, const Field& field, const HerdTraits& traits) {
    const auto seed = static_cast<std::uint64_t>(readSettings<RunSettings>(complete).seed);
    const auto herd = readSettings<HerdSettings>(complete);
    const auto dogs = readSettings<DogSettings>(complete);
    Vec2 centre = herd.start.value_or(Vec2{});
    Vec2 kennel = dogs.start.value_or(Vec2{});
    Random ofRun(seed, 1, 0, Purpose::placement);
    if (herd.anyBearing) {
        const Vec2 fromGoal = centre - readSettings<GoalSettings>(complete).position.value_or(centre);
        const Vec2 shift = length(fromGoal) * ofRun.unitVector() - fromGoal;
        if (field.isFree(centre + shift) && field.isFree(kennel + shift)) {
            centre += shift;
            kennel += shift;
        }
    }

    // Bodies that lie every way can cover about half of the ground.
    const Vec2 body = herd.bodySize();
    const double radius = std::max(herd.startRadius.value_or(0), std::sqrt(2 * herd.count * body.x * body.y / pi));
    Start start;
    for (std::uint32_t id = 0; std::cmp_less(id, herd.count); ++id) {
        Random random(seed, 0, id, Purpose::placement);
        if (id < herd.positions.size())
            start.positions.push_back(herd.positions[id]);
        else if (herd.placement == Placement::field)
            start.positions.push_back(pointAnywhere(field, random));
        else
            start.positions.push_back(pointNear(centre, radius, herd.placement, field, random));
        start.velocities.push_back(
            traits.calmSpeed * (herd.startHeading ? direction(toRadians(*herd.startHeading)) : random.unitVector()));
    }
    for (std::size_t d = 0; std::cmp_less(d, dogs.count); ++d) {
        const double along = (static_cast<double>(d) - (dogs.count - 1) / 2.0) * 2 * traits.personalSpace;
        start.dogs.push_back(
            d < dogs.positions.size()
                ? dogs.positions[d]
                : field.move(pointNear(kennel, dogs.startRadius, Placement::square, field, ofRun), {along, 0}));
    }
    return start;
}

} // namespace drover
