#include "core/dogs/pack.h"

#include "core/dogs/footwork.h"

#include <algorithm>
#include <utility>

namespace drover {
namespace {

struct Search {
    std::vector<std::optional<Vec2>> places; ///< that each dog is making for
};

/// Some animals are missing, and none that the dogs know of is left to bring in.
bool mustSearch(const DogView& view) {
    return view.herd.size() < view.headCount &&
           std::ranges::all_of(view.herd.positions, [&](Vec2 at) { return view.goal.hasArrived(at, view.field); });
}

/// Each dog runs from one random place to the next.
void search(const DogView& view, std::span<Dog> next) {
    constexpr double secondsToGiveUp = 60;
    std::vector<std::optional<Vec2>>& places = view.memory.of<Search>().places;
    places.resize(next.size());
    const auto [centre, size] = view.field.bounds();
    for (std::uint32_t d = 0; d < next.size(); ++d) {
        Dog& dog = next[d];
        Random random(view.seed, view.step, d, Purpose::dog);
        if (!places[d] || length(view.field.offset(dog.position, *places[d])) < 2 * view.estimate.personalSpace ||
            random.chance(view.dt / view.second / secondsToGiveUp))
            places[d] = view.field.nearestFree(
                centre + Vec2{random.uniform(-0.5, 0.5) * size.x, random.uniform(-0.5, 0.5) * size.y});
        dog.target = places[d].value_or(dog.position);
        dog.velocity = velocityFor(view, stepTowards(view, dog, dog.target), view.estimate.fleeSpeed);
    }
}

} // namespace

void Pack::configure(const StrategyEntry& entry, const StrategyInput& input, Scale metric) {
    if (std::exchange(name_, entry.name) != entry.name) memory_ = {};
    strategy_ = entry.make(input);
    goesBySight_ = !entry.followsRecording && !entry.playedByHand;
    metric_ = metric;
    limits_ = entry.followsRecording ? DogLimits() : readSettings<DogLimits>(input.settings, input.bodyScale);
    sight_ = readSettings<SightSettings>(input.settings, input.bodyScale);
    briefing_ = entry.ofUser ? Briefing() : readSettings<Briefing>(input.settings, input.bodyScale);
}

const Pack::Ways& Pack::waysFor(const View& world, const HerdEstimate& estimate) {
    auto& ways = memory_.of<Ways>();
    const double radius = estimate.packedRadius(world.herd.size());
    // Finding them is slow, so a small change of the estimate is let pass.
    if (std::abs(std::log(ways.radius / radius)) > 0.25 || ways.goal.settings() != world.goal.settings()) {
        ways.radius = radius;
        ways.goal = Goal(world.goal.settings(), world.field, radius);
    }
    return ways;
}

void Pack::steer(const View& world, std::span<Dog> next) {
    const double second = metric_.time();
    const double dogSpeed = limits_.topSpeed.value_or(sheepdogLimits.topSpeed.value_or(1) * metric_.speed);
    const Sighting& herd =
        memory_.of<Eyesight>().look({world.herd, world.dogs, world.field, world.seed, world.time()}, sight_, second);
    const HerdEstimate estimate = briefing_.over(
        memory_.of<HerdEstimator>().update(herd, world.dogs, world.field, world.time(), dogSpeed, second));
    const Ways& ways = waysFor(world, estimate);
    const DogView view{herd,           world.herd.size(), estimate,   world.dogs, world.field, ways.goal, world.routes,
                       world.handling, memory_,           world.seed, world.step, world.dt,    second};
    if (goesBySight_ && mustSearch(view))
        search(view, next);
    else
        strategy_->steer(view, next);
}

} // namespace drover
