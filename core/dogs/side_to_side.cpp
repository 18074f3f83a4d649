#include "core/dogs/side_to_side.h"

#include "core/dogs/steering.h"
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

class SideToSide : public Steering {
public:
    explicit SideToSide(const StrategyInput& input)
        : Steering(input), sweep_(toRadians(readSettings<SweepSettings>(input.settings).sweep)) {}

protected:
    Vec2 post(const View& view, const Task& task, const Stance& stance, double place, Dog& dog) const override {
        constexpr double lead = toRadians(25);
        const double half = sweep_ / static_cast<double>(view.dogs.size());
        const double middle = (2 * place - 1) * (sweep_ - half);
        const double now = angleBetween(stance.rearward, view.field.offset(task.centre, dog.position)) - middle;
        const bool stuck = length(dog.velocity) < view.traits.drivenSpeed / 10; // as against a fence
        if (std::abs(now) > 0.9 * half)
            dog.sweep = now > 0 ? -1 : 1;
        else if (stuck)
            dog.sweep = -dog.sweep;
        return stance.distance * turned(stance.rearward, middle + std::clamp(now + dog.sweep * lead, -half, half));
    }

private:
    double sweep_;
};

} // namespace

StrategyEntry sideToSideStrategy() {
    return steeringEntry<SideToSide, SweepSettings>(
        "side-to-side", "Sweep to and fro behind the herd, which keeps its flanks in.", citations::lien2004);
}

} // namespace drover
