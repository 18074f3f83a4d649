#include "core/herds/pasture.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/herds/pasture_lanes.cpp"
#include <hwy/foreach_target.h>
// Once for each instruction set:
#include "core/world/animal_batch.h"

HWY_BEFORE_NAMESPACE();
namespace drover::HWY_NAMESPACE {
namespace {

constexpr double wallWeight = 12;      // at contact, it outweighs a dog
constexpr double alertFear = 0.1;      // with this much fear a sheep has stopped grazing
constexpr double calmAttraction = 0.1; // the share of the attraction that is left while grazing
constexpr double meanderWeight = 4;
constexpr double sightInDogRanges = 4;
constexpr double boutInSurges = 5; // a bout of walking or of biting lasts this many surge times

constexpr std::size_t paceColumn = std::size_t{HerdState::firstOwn} + PastureSettings::paceColumn;

struct Dogs {
    Lanes fear;
    Lanes2 away;   ///< a unit vector, or zero
    Lanes2 course; ///< of those that come towards the sheep, weighted by fear
    Lanes pace;    ///< the fastest, weighted by fear
};

struct Mates {
    Lanes2 centre; ///< from the sheep (c)
    Lanes2 heading;
    Lanes2 repulsion;
    Lanes speed;
};

/// Also keeps the fear, which may linger, in the next state.
Dogs dogsOf(const AnimalBatch& sheep, const View& view, const PastureSettings& p) {
    Dogs dogs{};
    for (const Dog& dog : view.dogs) {
        const Lanes2 toDog = sheep.offsetTo(dog.position);
        const Lanes2 away = -1 * unit(toDog);
        const Lanes ranges = sheep.get(HerdState::boldnessFactor) * length(toDog) * (1 / p.dogRange);
        const Lanes fear = exp(-ranges) * clamp(3 - ranges, 0, 1);
        dogs.fear = max(dogs.fear, fear);
        dogs.away += fear * away;
        dogs.course += fear * max(0, dot(dog.heading, away)) * Lanes2(drover::unit(dog.velocity));
        dogs.pace = max(dogs.pace, fear * drover::length(dog.velocity));
    }
    dogs.away = unit(dogs.away);
    if (const double memory = view.temperament.fearMemory; memory > 0) {
        const Lanes lingering = sheep.get(HerdState::fearLevel) * std::exp(-view.dt / memory);
        const Mask lingers = lingering > max(dogs.fear, 1e-4);
        dogs.away = where(lingers & (dogs.fear <= 0), sheep.getPair(HerdState::escapeX), dogs.away);
        dogs.fear = where(lingers, lingering, dogs.fear);
    }
    sheep.set(HerdState::fearLevel, dogs.fear);
    sheep.setPair(HerdState::escapeX, dogs.away);
    return dogs;
}

/// The nearest `count`, and any that tie with the last.
Mates matesOf(const AnimalBatch& sheep, const HerdState& herd, std::size_t count, Lanes space) {
    Mates mates{};
    Lanes weights;
    const Lanes perSpace = 1 / space;
    const Lanes reach = count > 0 && count + 1 == herd.size() ? infinity : sheep.reachOfNearest(count);
    sheep.forEachWithin(reach, [&](const Other& mate) HWY_ATTR {
        const Lanes weight = where(mate.counts, influence(herd, mate.slot));
        weights += weight;
        mates.centre += weight * mate.offset;
        mates.heading += weight * Lanes2(herd.heading(mate.slot));
        mates.speed += weight * herd.column(paceColumn)[mate.slot];
        const Lanes push = max(0, 1 / sqrt(mate.distanceSquared) - perSpace);
        mates.repulsion = mates.repulsion - where(mate.counts & (mate.distanceSquared > 0), push * mate.offset);
    });
    const Lanes share = 1 / max(weights, 1);
    return {share * mates.centre, share * mates.heading, mates.repulsion, share * mates.speed};
}

/// Towards the flock's centre from the outer half of the disc that it would fill, while it is in sight. Mates alone
/// let a large flock fall apart into groups of a dozen.
Lanes2 wayBack(const AnimalBatch& sheep, const View& view, const PastureSettings& p) {
    const Lanes2 toCentre = sheep.offsetTo(view.shape.centre);
    const double filled = 0.45 * p.personalSpace * std::sqrt(static_cast<double>(view.herd.size()));
    const Lanes outside = length(toCentre) - filled;
    Lanes inSight = clamp(sightInDogRanges - outside * (1 / p.dogRange), 0, 1);
    if (!view.field.isBare())
        inSight = sheep.each(
            [&](std::size_t slot, double seen) {
                return view.field.isClear(view.herd.position(slot), view.shape.centre) ? seen : 0;
            },
            inSight);
    return inSight * clamp(0.5 + outside * (1 / filled), 0, 1.5) * unit(toCentre);
}

/// Takes one step of the process in a column of the model's own, and returns the new value.
Lanes drift(const AnimalBatch& sheep, std::size_t own, const OrnsteinUhlenbeck& process, Lanes normal) {
    const Lanes value = process.memory() * sheep.get(HerdState::firstOwn + own) + process.kick() * normal;
    sheep.set(HerdState::firstOwn + own, value);
    return value;
}

void pastureRule(const PastureSettings& p, const View& view, HerdState& next) {
    const double turnShare = 1 - std::exp(-p.turnRate * view.dt);
    const double speedShare = 1 - std::exp(-view.dt / p.speedTime);
    const OrnsteinUhlenbeck quick(view.dt, p.surgeTime);
    const OrnsteinUhlenbeck slow(view.dt, boutInSurges * p.surgeTime);
    const std::size_t mateCount = std::min(static_cast<std::size_t>(p.mates), view.herd.size() - 1);

    forEachBatch(view, next, Purpose::model, [&](const AnimalBatch& sheep) HWY_ATTR {
        LaneRandom random = sheep.random();
        const Lanes2 kicks = random.normalPair();
        const Lanes surge = drift(sheep, PastureSettings::surgeColumn, quick, kicks.x);
        const Lanes appetite = drift(sheep, PastureSettings::appetiteColumn, slow, kicks.y);
        const Lanes meander = drift(sheep, PastureSettings::meanderColumn, quick, random.normalPair().x);

        const Lanes2 heading = sheep.heading();
        const Dogs dogs = dogsOf(sheep, view, p);
        const Lanes alert = min(1, dogs.fear * (1 / alertFear));
        const Mates mates = matesOf(sheep, view.herd, mateCount, lerp(p.grazeSpacing, p.personalSpace, alert));

        const Lanes2 social = lerp(calmAttraction, 1, alert) * p.attraction * mates.centre +
                              alert * p.rejoin * wayBack(sheep, view, p) + p.alignment * mates.heading;
        const Lanes2 pull = p.repulsion * mates.repulsion +
                            lerp(1, leaderSociability, sheep.get(HerdState::leaderFlag)) * social +
                            p.dogWeight * dogs.fear * dogs.away + p.dogCourse * dogs.course +
                            wallWeight * sheep.push(p.wallDistance, p.fenceDistance) +
                            (1 - alert) * meanderWeight * (heading + 0.3 * meander * leftOf(heading));
        const Lanes2 newHeading = unit(turned(heading, turnShare * angleBetween(heading, pull)));

        const Lanes ownSpeed =
            p.fleeSpeed * dogs.fear + p.dogPace * dogs.pace + where(appetite < 0, (1 - alert) * p.grazeSpeed);
        const Lanes wanted =
            lerp(ownSpeed, mates.speed, mateCount > 0 ? p.copy : 0) + alert * p.catchUp * dot(mates.centre, heading);
        const Lanes speed =
            lerp(sheep.get(paceColumn), clamp(wanted, 1e-9 * p.fleeSpeed, 2 * (p.fleeSpeed + p.dogPace * dogs.pace)),
                 speedShare);

        sheep.set(paceColumn, speed);
        sheep.setMotion(newHeading, speed * exp(p.surge * surge - square(p.surge) / 2) * newHeading +
                                        alert * p.sway * meander * leftOf(newHeading));
    });
}

} // namespace
} // namespace drover::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drover {

HWY_EXPORT(pastureRule);

void advancePasture(const PastureSettings& settings, const View& view, HerdState& next) {
    HWY_DYNAMIC_DISPATCH(pastureRule)(settings, view, next);
}

} // namespace drover
#endif
