#include "core/sim/wander.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/wander_lanes.cpp"
#include <hwy/foreach_target.h>
// Once for each instruction set:
#include "core/world/animal_batch.h"

HWY_BEFORE_NAMESPACE();
namespace drover::HWY_NAMESPACE {
namespace {

void turnByWander(const View& view, HerdState& next, const SpreadCurve& sigma, const DensityRule& rule,
                  const OrnsteinUhlenbeck& process, bool orders) {
    const bool senses = sigma.line.slope != 0;
    const bool byReach = rule.kind == DensityKind::nearest || !senses;
    const std::size_t neighbours = senses && byReach ? std::min(rule.neighbours, view.herd.size() - 1) : 0;
    std::vector<Neighbour> scratch;
    const auto radiansAt = [&](std::size_t slot, double reachSquared) {
        const double density =
            byReach ? densityOfReach(neighbours, reachSquared) : localDensity(view.neighbours, slot, rule, scratch);
        return toRadians(orders ? std::clamp(sigma.asked(density), -180.0, 180.0) : sigma.at(density));
    };
    forEachBatch(view, next, Purpose::wander, [&](const AnimalBatch& batch) HWY_ATTR {
        const Lanes value =
            process.memory() * batch.get(HerdState::wanderValue) + process.kick() * batch.random().normalPair().x;
        batch.set(HerdState::wanderValue, value);
        const Lanes radians = batch.each(radiansAt, batch.reachOfNearest(neighbours));
        const Lanes turn = value * max(0, radians);
        const Lanes kept = exp(min(0, radians) * (1 / toRadians(orderingDegrees)));
        Lanes2 course(drover::unit(view.shape.heading));
        const auto underTheLaw = [&](Lanes2 way) HWY_ATTR {
            if (!orders) return turned(way, turn);
            const Lanes2 blend = kept * unit(way) + (1 - kept) * course;
            return where(radians < 0, length(way) * unit(blend), turned(way, turn));
        };
        if (view.traits.hasAxis) {
            const Lanes2 axis = batch.wantedPair(HerdState::firstOwn);
            course = where(dot(axis, course) < 0, -1 * course, course); // an axis is the same from both ends
            batch.setPair(HerdState::firstOwn, underTheLaw(axis));
        }
        batch.setPair(HerdState::velocityX, underTheLaw(batch.wantedVelocity()));
    });
}

} // namespace
} // namespace drover::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drover {

HWY_EXPORT(turnByWander);

Wander::Wander(const LawUse& use)
    : sigma_(use.input()), orders_(sigma_ && use.inputOrders.value_or(false)),
      correlationTime_(use.inputCorrelationTime.value_or(usualCorrelationTime())),
      rule_{use.inputDensity.value_or(DensityKind::nearest),
            static_cast<std::size_t>(use.inputNeighbours.value_or(Estimator().neighbours)),
            use.inputRadius.value_or(1)} {}

void Wander::apply(const View& view, HerdState& next) const {
    if (sigma_) HWY_DYNAMIC_DISPATCH(turnByWander)(view, next, *sigma_, rule_, {view.dt, correlationTime_}, orders_);
}

} // namespace drover
#endif
