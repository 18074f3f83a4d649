#include "core/dogs/footwork.h"
#include "core/dogs/strategy_registry.h"

namespace drover {

namespace {

struct ChaseSettings {
    static constexpr std::string_view section = "dogs";

    double pace = 1.5;

    static void describe(Schema<ChaseSettings>& s) { s.add(&ChaseSettings::pace, paceParameter()); }
};

class Chase : public Strategy {
public:
    explicit Chase(const ChaseSettings& settings) : p_(settings) {}

    void steer(const DogView& view, std::span<Dog> next) const override {
        for (std::size_t d = 0; d < next.size(); ++d) {
            Dog& dog = next[d];
            const Vec2 prey = nearestAnimal(view, dog.position).value_or(dog.position);
            dog.target = withPressure(view, {.centre = prey, .members = {Vec2{}}}, d, prey);
            dog.velocity = velocityFor(view, stepTowards(view, dog, dog.target), p_.pace * view.estimate.fleeSpeed);
        }
    }

private:
    ChaseSettings p_;
};

} // namespace

/// A predator: run at the nearest animal, whatever the goal.
StrategyEntry chaseStrategy() {
    return strategyEntry<Chase, ChaseSettings>("chase", "Run at the nearest animal, as a predator does.");
}

} // namespace drover
