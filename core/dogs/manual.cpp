#include "core/dogs/footwork.h"
#include "core/dogs/strategy_registry.h"

#include <algorithm>

namespace drover {

namespace {

struct ManualSettings {
    static constexpr std::string_view section = "dogs";

    double walk = 1.4;
    double pace = 1.5;

    static void describe(Schema<ManualSettings>& s) {
        s.add(&ManualSettings::walk, {.key = "walk",
                                      .label = "Walking speed (× a driven sheep's)",
                                      .range = {0.1, 5},
                                      .help = "A walking dog's speed, as a multiple of a driven animal's."});
        s.add(&ManualSettings::pace, paceParameter());
    }
};

class Manual : public Strategy {
public:
    explicit Manual(const ManualSettings& settings) : p_(settings) {}

    void steer(const DogView& view, std::span<Dog> next) const override {
        if (next.empty()) return;
        const Handling& player = view.handling;
        const double walking = p_.walk * view.estimate.drivenSpeed;
        const double speed = player.running ? std::max(p_.pace * view.estimate.fleeSpeed, 1.5 * walking) : walking;
        const Vec2 velocity = player.target ? velocityFor(view, stepTowards(view, next[0], *player.target), speed)
                                            : speed * unit(player.way);
        for (Dog& dog : next) {
            dog.target = player.target.value_or(dog.position);
            dog.velocity = velocity;
        }
    }

private:
    ManualSettings p_;
};

} // namespace

/// A player steers. Several dogs move together.
StrategyEntry manualStrategy() {
    StrategyEntry entry = strategyEntry<Manual, ManualSettings>(
        "manual", "You steer, in the window: arrow keys, WASD or the mouse; Shift runs.");
    entry.playedByHand = true;
    return entry;
}

} // namespace drover
