#include "core/herds/vicsek.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/herds/vicsek_lanes.cpp"
#include <hwy/foreach_target.h>
// Once for each instruction set:
#include "core/world/animal_batch.h"

HWY_BEFORE_NAMESPACE();
namespace drover::HWY_NAMESPACE {
namespace {

/// Sets the fear, and returns the way from the sharks at its strength.
Lanes2 fromSharks(const AnimalBatch& fish, const View& view, double range) {
    Lanes2 away;
    Lanes fear;
    for (const Dog& shark : view.dogs) {
        const Lanes2 offset = fish.offsetTo(shark.position);
        const Lanes distance = length(offset);
        away = away - where(distance < range, 1 / (distance + 1e-3 * range) * unit(offset));
        fear = max(fear, 1 - distance * (1 / range));
    }
    fish.set(HerdState::fearLevel, fear);
    return fear * unit(away);
}

void vicsekRule(const VicsekSettings& p, const View& view, HerdState& next) {
    const float* headingX = view.herd.column(HerdState::headingX);
    const float* headingY = view.herd.column(HerdState::headingY);
    forEachBatch(view, next, Purpose::model, [&](const AnimalBatch& fish) HWY_ATTR {
        const Lanes draw = fish.random().uniformPair().x;
        Lanes2 sum = fish.heading();
        fish.forEachWithinRadius(p.radius, [&](const Other& other) HWY_ATTR {
            sum += where(other.counts, Lanes2(headingX[other.slot], headingY[other.slot]));
        });

        Lanes2 push = p.avoidance * fish.push(p.radius, p.radius);
        if (!view.dogs.empty()) push += p.avoidance * fromSharks(fish, view, p.sharkRange);
        if (p.repulsion > 0 || p.attraction > 0) {
            fish.forEachWithinRadius(p.radius, [&](const Other& other) HWY_ATTR {
                const Lanes crowding = 1 - sqrt(other.distanceSquared) * (1 / p.personalSpace);
                push = push - where(other.counts & (crowding > 0), p.repulsion * crowding * unit(other.offset));
                sum += where(other.counts & (crowding <= 0), p.attraction * unit(other.offset));
            });
        }
        Lanes terms = 1; // of the sum; the plain model has no use for their number
        if (p.noiseKind == NoiseKind::vectorial || any(dot(push, push) > 0))
            fish.forEachWithinRadius(p.radius, [&](const Other& other) HWY_ATTR { terms += where(other.counts, 1); });
        sum += terms * push;

        const Lanes2 heading = p.noiseKind == NoiseKind::vectorial
                                   ? unit(sum + p.noise * terms * direction(twoPi * draw), fish.heading())
                                   : turned(unit(sum, fish.heading()), p.noise * (draw - 0.5));
        fish.setMotion(heading, p.speed * heading);
    });
}

} // namespace
} // namespace drover::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drover {

HWY_EXPORT(vicsekRule);

void advanceVicsek(const VicsekSettings& settings, const View& view, HerdState& next) {
    HWY_DYNAMIC_DISPATCH(vicsekRule)(settings, view, next);
}

} // namespace drover
#endif
