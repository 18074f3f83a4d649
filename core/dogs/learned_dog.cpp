#include "core/dogs/footwork.h"
#include "core/dogs/learned_dog_terms.h"
#include "core/dogs/strategy_registry.h"

namespace drover {

namespace {

struct Intention {
    Vec2 planned; ///< the velocity for this interval
    Vec2 change;  ///< of that, from the interval before
    bool holds = false;
};

class LearnedDog : public Strategy {
public:
    explicit LearnedDog(LearnedRule rule) : rule_(std::move(rule)) {}

    void steer(const DogView& view, std::span<Dog> next) const override {
        const std::uint64_t steps = stepsPerDecision(rule_[dog_rule::interval], view.dt);
        auto& intentions = view.memory.of<std::vector<Intention>>();
        for (const Dog& dog : next.subspan(intentions.size())) intentions.push_back({dog.velocity});
        if (view.step % steps == 0) {
            const Task task = Task::takeUp(view);
            const std::vector<double> places = placesAcross(view, task, -task.way());
            for (std::uint32_t d = 0; d < next.size(); ++d) decide(view, task, places[d], d, next[d]);
        }
        // It speeds up through the interval, and not all at its start.
        const double phase = (static_cast<double>(view.step % steps) + 0.5) / static_cast<double>(steps) - 0.5;
        for (std::size_t d = 0; d < next.size(); ++d)
            next[d].velocity = intentions[d].planned + phase * intentions[d].change;
    }

private:
    static constexpr double rearSpan = toRadians(80); // over which several dogs share the driving

    /// From 0 to 1, as `value` goes from `from` to `to`.
    static double ramp(double value, double from, double to) {
        return std::clamp((value - from) / (to - from), 0.0, 1.0);
    }

    /// The velocity that keeps a herd at its goal: round to the side that it is drifting to, and off if it stays. Its
    /// constants were found by a search on the learned sheep.
    Vec2 holding(const DogSituation& seen) const {
        using namespace dog_rule;
        const Vec2 astray = 8 * rule_[interval] * seen.herdVelocity - seen.toGoal;
        const double urgency = ramp(length(astray) / rule_[distance], 0.2, 0.9);
        const double off = angleBetween(-seen.toHerd, astray);
        const double wanted = std::lerp(1.6, 0.9, urgency);
        const Vec2 outward = -unit(seen.toHerd);
        return 0.85 * seen.herdVelocity +
               rule_[usualSpeed] * (2.3 * std::clamp(wanted - seen.gap(rule_), -0.6, 0.6) * outward +
                                    2.6 * urgency * std::clamp(off, -1.0, 1.0) * leftOf(outward));
    }

    void decide(const DogView& view, const Task& task, double place, std::uint32_t index, Dog& dog) const {
        using namespace dog_rule;
        Intention& own = view.memory.of<std::vector<Intention>>()[index];
        const double speed = rule_[usualSpeed];
        const double left = std::isfinite(task.leg.length) ? task.leg.length : 0;
        const Vec2 way = turned(task.way(), (place - 0.5) * rearSpan);
        DogSituation seen{{own.planned, own.change},
                          view.field.offset(dog.position, task.centre),
                          task.velocity,
                          task.radius / std::numbers::sqrt2,
                          left * way};
        if (!view.goal.exists()) seen.toGoal = 10 * rule_[distance] * unit(seen.toHerd);
        dog.target = view.field.move(task.centre, -(rule_[distance] + seen.herdRadius - rule_[radius]) *
                                                      unit(way, unit(seen.toHerd)));

        if (view.goal.settings().kind == GoalKind::point)
            own.holds = left < (own.holds ? 10 : 1.6) * view.goal.settings().radius;

        Random random(view.seed, view.step, index, Purpose::dog);
        // Under a model with long steps it decides several times in one.
        for (std::uint64_t turn = std::min<std::uint64_t>(stepsPerDecision(view.dt, rule_[interval]), 20); turn > 0;
             --turn) {
            const double size = rule_.noiseAt(noise, dogNoiseCovariates(seen, rule_)) *
                                noiseFactor(rule_[noiseSpread], random.normal());
            const Vec2 pull = rule_.responseTo(dogTermsOf(seen, rule_));
            Vec2 wanted =
                seen.own.velocity +
                speed * (pull + size * drover::noiseAlong(seen.own.velocity, rule_[dog_rule::noiseAlong], random));
            // No recording shows the rest. Far off, behind a fence or inside a wide herd, it runs to its post. It holds
            // a herd that has arrived, and stands when all are penned.
            const double engulfed = ramp(seen.herdRadius / std::max(rule_[radius], 1e-12), 1.5, 2.5) *
                                    ramp(length(seen.toHerd) / std::max(task.radius, 1e-12), 1, 0.7);
            const double lost =
                view.field.isClear(dog.position, task.centre) ? std::max(engulfed, ramp(seen.gap(rule_), 2.4, 3.4)) : 1;
            const Vec2 run = atMost(stepTowards(view, dog, dog.target) / rule_[interval], 0.7 * rule_[fastest]);
            wanted += lost * (0.5 * (run + seen.own.velocity) - wanted);
            if (own.holds) wanted += 0.4 * (1 - lost) * (holding(seen) - wanted);
            if (task.members.empty()) wanted = 0.4 * seen.own.velocity;
            wanted = atMost(wanted, rule_[fastest]);
            seen.own = {wanted, wanted - seen.own.velocity};
        }
        own.planned = seen.own.velocity;
        own.change = seen.own.change;
    }

    LearnedRule rule_;
};

} // namespace

/// A dog that follows the rules which `drover learn` found in a recording.
StrategyEntry learnedStrategy() {
    static const Catalog catalog = catalogOf(dogRuleTable(), "dogs");
    return {.name = "learned",
            .summary = "A dog of weighted rules, as the learned scenarios of format 1 hold it.",
            .parameters = catalog,
            .make = [](const StrategyInput& input) -> std::unique_ptr<Strategy> {
                return std::make_unique<LearnedDog>(
                    LearnedRule(dogRuleTable(), catalog, input.settings, input.bodyScale));
            }};
}

} // namespace drover
