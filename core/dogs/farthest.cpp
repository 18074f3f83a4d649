#include "core/dogs/footwork.h"
#include "core/dogs/strategy_registry.h"

#include <algorithm>
#include <utility>

namespace drover {

namespace {

struct FarthestSettings {
    static constexpr std::string_view section = "dogs";

    double pace = 1.5;
    double shyness = 100;
    double spread = 2;

    static void describe(Schema<FarthestSettings>& s) {
        s.add(&FarthestSettings::pace, paceParameter());
        s.add(&FarthestSettings::shyness, {.key = "shyness",
                                           .label = "Keeping out of the herd",
                                           .range = {0, 1000},
                                           .search = Range{10, 1000},
                                           .help = "Weight of the push that keeps a dog out of the herd."});
        s.add(&FarthestSettings::spread,
              {.key = "spread",
               .label = "Keeping apart",
               .range = {0, 20},
               .search = Range{0, 6},
               .help = "Weight of the push between dogs. Without it, more dogs do not help."});
    }
};

/// The source's lengths are for a flight distance of 20; `unitLength` turns them into this model's.
class Farthest : public Strategy {
public:
    explicit Farthest(const FarthestSettings& settings) : p_(settings) {}

    void steer(const DogView& view, std::span<Dog> next) const override {
        constexpr double chaseWeight = 2.5;
        const double unitLength = view.estimate.flightDistance / 20;
        const Task task = Task::takeUp(view);
        const Vec2 aim = task.leg.offset; // from the centre; with no goal, the centre itself
        const auto last =
            std::ranges::max_element(task.members, {}, [&](Vec2 member) { return lengthSquared(member - aim); });
        for (std::size_t d = 0; d < next.size(); ++d) {
            Dog& dog = next[d];
            dog.target = dog.position;
            dog.velocity = {};
            if (last == task.members.end()) continue;
            dog.target = view.field.move(view.field.move(task.centre, *last), 2 * unitLength * unit(*last - aim));
            const Vec2 post = std::exchange(dog.target, withPressure(view, task, d, dog.target));
            const Vec2 own = view.field.offset(task.centre, dog.position);
            MeanPush sheep{unitLength};
            for (const Vec2 member : task.members) sheep.add(own - member);
            MeanPush dogs{unitLength};
            for (std::size_t other = 0; other < next.size(); ++other)
                if (other != d) dogs.add(view.field.offset(view.dogs[other].position, dog.position));

            Vec2 step = chaseWeight * unit(stepTowards(view, dog, dog.target));
            if (dog.target == post && view.field.isClear(dog.position, dog.target))
                step += p_.shyness * sheep.mean() + unit(own - aim) +
                        p_.spread * length(own - aim) / unitLength * dogs.mean();
            dog.velocity = p_.pace * view.estimate.fleeSpeed * std::min(1.0, length(step) / chaseWeight) * unit(step);
        }
    }

private:
    /// The mean of a / |a|³ over those within 60, with |a| at least 3.
    struct MeanPush {
        double unitLength;
        Vec2 sum;
        double count = 0;

        void add(Vec2 away) {
            const double distance = length(away) / unitLength;
            if (distance > 60) return;
            sum += unit(away) / square(std::max(distance, 3.0));
            ++count;
        }
        Vec2 mean() const { return sum / std::max(count, 1.0); }
    };

    FarthestSettings p_;
};

} // namespace

/// Farthest-agent targeting, after Tsunoda et al. 2018: push whichever animal is farthest from the goal.
StrategyEntry farthestStrategy() {
    return strategyEntry<Farthest, FarthestSettings>("farthest",
                                                     "Push whichever animal is farthest from the goal (Tsunoda 2018).");
}

} // namespace drover
