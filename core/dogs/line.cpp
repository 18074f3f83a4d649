#include "core/dogs/steering.h"
#include "core/dogs/strategy_registry.h"
#include "core/world/citations.h"

namespace drover {

namespace {

struct AbreastSettings {
    static constexpr std::string_view section = "dogs";

    double width = 0.95;

    static void describe(Schema<AbreastSettings>& s) {
        s.add(&AbreastSettings::width, {.key = "width",
                                        .label = "Line to each side (herd radii)",
                                        .range = {0.1, 4},
                                        .search = Range{0.5, 3},
                                        .help = "The line reaches this many herd radii to each side."});
    }
};

class Abreast : public Steering {
public:
    explicit Abreast(const StrategyInput& input)
        : Steering(input), width_(readSettings<AbreastSettings>(input.settings).width) {}

protected:
    Vec2 post(const DogView& /*view*/, const Task& task, const Stance& stance, double place,
              std::size_t /*dog*/) const override {
        return stance.distance * stance.rearward + (2 * place - 1) * width_ * task.radius * leftOf(stance.rearward);
    }

private:
    double width_;
};

} // namespace

/// Dogs abreast, on a line through the steering point.
StrategyEntry lineStrategy() {
    return steeringEntry<Abreast, AbreastSettings>("line", "Dogs abreast behind the herd, across its width.",
                                                   citations::lien2004);
}

} // namespace drover
