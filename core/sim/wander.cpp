#include "core/sim/wander.h"

#include "core/space/local_density.h"

namespace drover {

Wander::Wander(const LawUse& use)
    : sigma_(use.input()), correlationTime_(use.inputCorrelationTime.value_or(usualCorrelationTime())),
      neighbours_(static_cast<std::size_t>(use.inputNeighbours.value_or(Estimator().neighbours))) {}

void Wander::apply(const View& view, HerdState& next) const {
    if (!sigma_) return;
    const SpreadCurve& sigma = *sigma_;
    const OrnsteinUhlenbeck process(view.dt, correlationTime_);
    view.forEachAnimal([&](std::size_t i, std::vector<Neighbour>& nearest) {
        view.neighbours.nearest(i, sigma.line.slope == 0 ? 0 : neighbours_, nearest);
        const double value = process.next(view.herd.wander(i), view.randomFor(i, Purpose::wander).normal());
        next.setWander(i, value);
        next.setVelocity(i, turned(next.velocity(i), toRadians(sigma.at(localDensity(nearest))) * value));
    });
}

} // namespace drover
