#include "core/dogs/steering.h"
#include "core/dogs/strategy_registry.h"
#include "core/world/citations.h"

namespace drover {

namespace {

struct ArcSettings {
    static constexpr std::string_view section = "dogs";

    double span = 72;

    static void describe(Schema<ArcSettings>& s) {
        s.add(&ArcSettings::span,
              {.key = "span",
               .label = "Arc to each side",
               .unit = units::degree,
               .range = {5, 150},
               .search = Range{30, 110},
               .help = "How far round the herd the arc goes on each side. Two dogs use 55 % of it."});
    }
};

class Arc : public Steering {
public:
    explicit Arc(const StrategyInput& input)
        : Steering(input), span_(toRadians(readSettings<ArcSettings>(input.settings).span)) {}

protected:
    Vec2 post(const DogView& view, const Task& /*task*/, const Stance& stance, double place,
              std::size_t /*dog*/) const override {
        return stance.distance * turned(stance.rearward, (2 * place - 1) * (view.dogs.size() == 2 ? 0.55 : 1) * span_);
    }

private:
    double span_;
};

} // namespace

/// Dogs on an arc round the herd, with the steering point in its middle.
StrategyEntry arcStrategy() {
    return steeringEntry<Arc, ArcSettings>("arc", "Dogs on an arc that cups the herd from behind.",
                                           citations::lien2004);
}

} // namespace drover
