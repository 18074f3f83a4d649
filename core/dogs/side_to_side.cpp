#include "core/dogs/steering.h"
#include "core/dogs/strategy_registry.h"
#include "core/world/citations.h"

#include <algorithm>

namespace drover {

namespace {

struct SweepSettings {
    static constexpr std::string_view section = "dogs";

    double sweep = 60;

    static void describe(Schema<SweepSettings>& s) {
        s.add(&SweepSettings::sweep, {.key = "sweep",
                                      .label = "Swing to each side",
                                      .unit = units::degree,
                                      .range = {5, 120},
                                      .search = Range{20, 90},
                                      .help = "How far round the herd the sweep goes on each side."});
    }
};

struct Sweeping {
    std::vector<int> ways; ///< in which each dog is going round the herd: 1 is anticlockwise
};

class SideToSide : public Steering {
public:
    explicit SideToSide(const StrategyInput& input)
        : Steering(input), sweep_(toRadians(readSettings<SweepSettings>(input.settings).sweep)) {}

protected:
    Vec2 post(const DogView& view, const Task& task, const Stance& stance, double place,
              std::size_t index) const override {
        const Dog& dog = view.dogs[index];
        std::vector<int>& ways = view.memory.of<Sweeping>().ways;
        ways.resize(view.dogs.size(), 1);
        int& way = ways[index];
        constexpr double lead = toRadians(25);
        const double half = sweep_ / static_cast<double>(view.dogs.size());
        const double middle = (2 * place - 1) * (sweep_ - half);
        const double now = angleBetween(stance.rearward, view.field.offset(task.centre, dog.position)) - middle;
        const bool stuck = length(dog.velocity) < view.estimate.drivenSpeed / 10; // as against a fence
        if (std::abs(now) > 0.9 * half)
            way = now > 0 ? -1 : 1;
        else if (stuck)
            way = -way;
        return stance.distance * turned(stance.rearward, middle + std::clamp(now + way * lead, -half, half));
    }

private:
    double sweep_;
};

} // namespace

/// Sweep to and fro across the steering point. Several dogs each sweep a sector.
StrategyEntry sideToSideStrategy() {
    return steeringEntry<SideToSide, SweepSettings>(
        "side-to-side", "Sweep to and fro behind the herd, which keeps its flanks in.", citations::lien2004);
}

} // namespace drover
