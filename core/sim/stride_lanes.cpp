#include "core/sim/stride.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/stride_lanes.cpp"
#include <hwy/foreach_target.h>
// Once for each instruction set:
#include "core/world/animal_batch.h"

HWY_BEFORE_NAMESPACE();
namespace drover::HWY_NAMESPACE {
namespace {

/// Field::move, for a field with nothing on it.
void strideOnBareField(const View& view, HerdState& next) {
    const Vec2 size = view.field.size();
    const auto wrap = [](Lanes at, double period) HWY_ATTR {
        const Lanes inside = at - period * nearestWhole(at * (1 / period) - 0.5);
        const Lanes raised = where(inside < 0, inside + period, inside);
        return where(raised < period, raised);
    };
    forEachBatch(view, next, Purpose::model, [&](const AnimalBatch& batch) HWY_ATTR {
        Lanes2 to = batch.position() + view.dt * batch.get(HerdState::agilityFactor) * batch.wantedVelocity();
        if (view.field.boundary() == Boundary::walls)
            to = {clamp(to.x, 0, (1 - 1e-6) * size.x), clamp(to.y, 0, (1 - 1e-6) * size.y)};
        batch.setPair(HerdState::velocityX, 1 / view.dt * shortest(to - batch.position(), view.field.period()));
        if (view.field.boundary() == Boundary::periodic) to = {wrap(to.x, size.x), wrap(to.y, size.y)};
        batch.setPair(HerdState::x, to);
    });
}

} // namespace
} // namespace drover::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drover {

HWY_EXPORT(strideOnBareField);

void takeStrides(const View& view, HerdState& next) {
    if (view.field.isBare() && !view.goal.keepsPenned()) {
        HWY_DYNAMIC_DISPATCH(strideOnBareField)(view, next);
        return;
    }
    view.forEachAnimal([&](std::size_t i, std::vector<Neighbour>& /*scratch*/) {
        const Vec2 from = view.herd.position(i);
        const Vec2 to = view.goal.allowed(
            from, view.field.move(from, view.dt * view.herd.agility(i) * next.velocity(i)), view.field);
        next.setVelocity(i, view.field.offset(from, to) / view.dt);
        next.setPosition(i, to);
    });
}

} // namespace drover
#endif
