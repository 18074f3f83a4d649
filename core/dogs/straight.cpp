#include "core/dogs/steering.h"
#include "core/dogs/strategy_registry.h"
#include "core/world/citations.h"

namespace drover {

namespace {

class Straight : public Steering {
public:
    using Steering::Steering;

protected:
    Vec2 post(const DogView& view, const Task& /*task*/, const Stance& stance, double place,
              std::size_t /*dog*/) const override {
        const double width = view.estimate.personalSpace * static_cast<double>(view.dogs.size() - 1);
        return stance.distance * stance.rearward + (place - 0.5) * width * leftOf(stance.rearward);
    }
};

} // namespace

/// Hold the steering point. Several dogs keep close together there.
StrategyEntry straightStrategy() {
    return steeringEntry<Straight>("straight", "Go round to the steering point behind the herd, and push from there.",
                                   citations::lien2004);
}

} // namespace drover
