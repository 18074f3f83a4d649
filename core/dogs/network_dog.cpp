#include "core/dogs/footwork.h"
#include "core/dogs/strategy_registry.h"
#include "core/network/network_settings.h"
#include "core/world/learned_rule.h"

#include <utility>

namespace drover {
namespace {

class NetworkDog : public Strategy {
public:
    NetworkDog(const NetworkSettings& settings, const NetworkDogSettings& own)
        : p_(own), interval_(settings.decisionTime), longestStep_(settings.fastest * interval_),
          scales_(settings.scales()),
          network_(settings.network(dogNetworkShape(static_cast<std::size_t>(settings.layerWidth)), "dogs")) {}

    void steer(const DogView& view, std::span<Dog> next) const override {
        const std::uint64_t steps = stepsPerDecision(interval_, view.dt);
        auto& memories = view.memory.of<std::vector<Memory>>();
        for (const Dog& dog : next.subspan(memories.size()))
            memories.push_back(Memory::startingWith(interval_ * dog.velocity, scales_.change));
        if (view.step % steps == 0) {
            const Task task = Task::takeUp(view);
            const std::vector<double> places = placesAcross(view, task, -task.way());
            for (std::uint32_t d = 0; d < next.size(); ++d) decide(view, task, places[d], d, next[d]);
        }
        for (std::size_t d = 0; d < next.size(); ++d)
            next[d].velocity = memories[d].stepAt(view.step % steps, steps) / interval_;
    }

private:
    static constexpr double intervalsAhead = 8;
    static constexpr double rearSpan = toRadians(80); // over which several dogs share the driving

    /// From 0 where the recorded dog usually worked, to 1 well beyond that, inside a wide herd or behind a fence.
    double strangenessOf(const DogView& view, const Task& task, const Dog& dog, const DogInput& seen) const {
        const bool isEngulfed =
            task.radius > 3 * p_.herdRadius && length(view.field.offset(dog.position, task.centre)) < task.radius;
        if (isEngulfed || !view.field.isClear(dog.position, task.centre)) return 1;
        const double angle = toDegrees(std::abs(angleBetween(seen.toCentre, unit(seen.toGoal, seen.toCentre))));
        const double near = std::min(1.0, length(seen.toGoal) / scales_.spacing);
        return std::clamp(std::max(2 * (length(seen.toCentre) / p_.seenReach - 1),
                                   near * (angle - p_.seenAngle) / (181 - p_.seenAngle)),
                          0.0, 1.0);
    }

    void decide(const DogView& view, const Task& task, double place, std::uint32_t index, Dog& dog) const {
        Memory& memory = view.memory.of<std::vector<Memory>>()[index];
        // A wider herd is seen as if it were as wide as the recorded one.
        const double wider = std::max(0.0, task.radius - 2 * p_.herdRadius);
        const Vec2 toCentre = view.field.offset(dog.position, task.centre);
        const Vec2 way = view.goal.exists() ? turned(task.way(), (place - 0.5) * rearSpan) : unit(toCentre);
        DogInput seen{memory, std::max(length(toCentre) - wider, 0.2 * scales_.spacing) * unit(toCentre), toCentre,
                      interval_ * task.velocity, std::min(task.leg.length, 10 * scales_.spacing) * way};
        for (const Vec2 member : task.members)
            if (lengthSquared(toCentre + member) < lengthSquared(seen.toNearest)) seen.toNearest = toCentre + member;
        // Its post allows for the herd's sideways drift, or they would circle the goal together.
        const Vec2 drift = cross(way, seen.herdStep) * leftOf(way);
        dog.target = view.field.move(task.centre, -(scales_.spacing + wider) *
                                                      unit(seen.toGoal - intervalsAhead * drift, unit(toCentre)));
        constexpr double longestWait = 30; // s; the recorded dog's own pauses are left as they are
        const Vec2 post = std::exchange(dog.target, withPressure(view, task, index, dog.target, longestWait));
        const double strangeness = dog.target != post ? 1 : strangenessOf(view, task, dog, seen);
        // It goes round at the distance from the herd's edge at which the recorded dog worked.
        const double widestCast = std::max(0.0, scales_.spacing - p_.herdRadius);

        Random random(view.seed, view.step, index, Purpose::dog);
        Percepts percepts;
        Perceptron::Pass pass;
        // Under a model with long steps it decides several times in one.
        for (std::uint64_t turn = std::min<std::uint64_t>(stepsPerDecision(view.dt, interval_), 20); turn > 0; --turn) {
            percepts.clear();
            const OwnFrame frame = perceive(seen, scales_, false, percepts);
            network_.forward(percepts, pass);
            Vec2 step = seen.memory.step + frame.outward(Mixture(pass.outputs(), frame.stop).draw(random)).change;
            if (strangeness > 0)
                step +=
                    strangeness *
                    (0.5 * (seen.memory.step + atMost(stepRoundHerd(view, task, index, dog.target, widestCast),
                                                      std::lerp(2 * scales_.step, longestStep_, square(strangeness)))) -
                     step);
            seen.memory.take(task.members.empty() ? 0.4 * seen.memory.step : atMost(step, longestStep_), seen.toCentre);
        }
        memory = seen.memory;
    }

    NetworkDogSettings p_;
    double interval_;
    double longestStep_;
    Scales scales_;
    Perceptron network_;
};

} // namespace

StrategyEntry networkStrategy() {
    static const Catalog catalog = networkParameters("dogs", parametersOf<NetworkDogSettings>());
    return {.name = "network",
            .summary = "The dog that `drover learn` learns from a recording; by default, a border collie.",
            .parameters = catalog,
            .make = [](const StrategyInput& input) -> std::unique_ptr<Strategy> {
                const auto [network, own] =
                    readNetworkSettings<NetworkDogSettings>(catalog, input.settings, input.bodyScale);
                return std::make_unique<NetworkDog>(network, own);
            }};
}

} // namespace drover
