#include "core/dogs/footwork.h"
#include "core/dogs/strategy_registry.h"
#include "core/world/citations.h"

#include <utility>

namespace drover {
namespace {

struct CollectDriveSettings {
    static constexpr std::string_view section = "dogs";

    double pace = 1.5;
    double halt = 3;
    double creep = 0;
    double noise = 0.3;

    static void describe(Schema<CollectDriveSettings>& s) {
        using C = CollectDriveSettings;
        s.add(&C::pace, paceParameter());
        s.add(&C::halt, {.key = "halt",
                         .label = "Wait if a sheep is this near (personal spaces)",
                         .range = {0, 10},
                         .search = Range{0, 8},
                         .help = "A dog waits while a sheep is within this many personal spaces (3 r_a)."});
        s.add(&C::creep, {.key = "creep",
                          .label = "Speed while waiting (× a fleeing sheep's)",
                          .range = {0, 1},
                          .shown = Shown::folded,
                          .help = "Its speed while it waits, as a share of a fleeing animal's."});
        s.add(&C::noise, {.key = "noise",
                          .label = "Random steering",
                          .range = {0, 2},
                          .shown = Shown::folded,
                          .search = Range{0, 0.6},
                          .help = "Weight of a random direction in each step of a dog (e)."});
    }
};

class CollectDrive : public Strategy {
public:
    explicit CollectDrive(const CollectDriveSettings& settings) : p_(settings) {}

    void steer(const DogView& view, std::span<Dog> next) const override {
        const Task task = Task::takeUp(view);
        const double space = view.estimate.personalSpace;
        const auto strays = straysFor(view, task, view.estimate.gatheredRadius(view.headCount));
        const std::vector<double> places = placesAcross(view, task, -task.way());
        const double behind = space * std::sqrt(static_cast<double>(view.headCount));
        for (std::uint32_t d = 0; d < next.size(); ++d) {
            Dog& dog = next[d];
            if (strays[d])
                dog.target = view.field.move(view.field.move(task.centre, *strays[d]), space * unit(*strays[d]));
            else if (task.way() != Vec2{})
                dog.target = view.field.move(task.centre, -behind * turned(task.way(), (places[d] - 0.5) * rearSpan));
            else
                dog.target = dog.position;
            const Vec2 post = std::exchange(dog.target, withPressure(view, task, d, dog.target, longestWait));
            dog.velocity = p_.creep * view.estimate.fleeSpeed * dog.heading;
            if (dog.target == post &&
                hasAnimalWithin(view, dog.position, std::min(p_.halt * space, view.estimate.flightDistance / 2)))
                continue;
            // On a bare field the dog runs straight, as published. Among fences that would pin the herd against one.
            const Vec2 step =
                task.amongBarriers ? stepRoundHerd(view, task, d, dog.target) : stepTowards(view, dog, dog.target);
            const Vec2 error = p_.noise * Random(view.seed, view.step, d, Purpose::dog).unitVector();
            const double speed = std::min(p_.pace * view.estimate.fleeSpeed, std::max(length(step), space) / view.dt);
            dog.velocity = step == Vec2{} ? step : speed * unit(unit(step) + error);
        }
    }

private:
    static constexpr double longestWait = 30;         // s; the published dog has pauses of its own
    static constexpr double rearSpan = toRadians(80); // over which several dogs share the driving

    CollectDriveSettings p_;
};

} // namespace

/// Strömbom et al. 2014: fetch the farthest sheep while the herd is too wide, else push the herd from behind.
StrategyEntry collectDriveStrategy() {
    return strategyEntry<CollectDrive, CollectDriveSettings>(
        "collect-drive", "Fetch the farthest sheep while the herd is too wide, else push from behind (Strömbom 2014).",
        citations::strombom2014);
}

} // namespace drover
