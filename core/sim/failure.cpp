#include "core/sim/failure.h"

#include <boost/pending/disjoint_sets.hpp>

#include <algorithm>
#include <array>

namespace drover {
namespace {

constexpr std::int64_t looksInARun = 80;

/// A tenth of the animals that have not arrived are within the herd's width of a fence, a wall or an obstacle.
bool isAtAFence(const View& world) {
    const double width = 2 * world.traits.packedRadius(world.herd.size());
    double pending = 0;
    double near = 0;
    for (std::size_t i = 0; i < world.herd.size(); ++i) {
        if (world.goal.hasArrived(world.herd.position(i), world.field)) continue;
        ++pending;
        if (world.field.push(world.herd.position(i), width) != Vec2{}) ++near;
    }
    return near > 0.1 * pending;
}

} // namespace

std::string_view nameOf(Failure failure) {
    constexpr std::array names{"", "split", "stuck at a fence", "out of time"};
    return names[static_cast<std::size_t>(failure)];
}

std::string_view inWords(Failure failure) {
    constexpr std::array words{"", "the animals split up", "the animals were stuck at a fence", "the time ran out"};
    return words[static_cast<std::size_t>(failure)];
}

double largestGroupOf(const Simulation& simulation) {
    const View world = simulation.view();
    const std::size_t count = world.herd.size();
    boost::disjoint_sets_with_storage<> groups(count);
    for (std::size_t slot = 0; slot < count; ++slot)
        world.neighbours.forEachWithin(slot, 4 * world.traits.personalSpace, [&](const Neighbour& other) {
            if (other.slot > slot && groups.find_set(slot) != groups.find_set(std::size_t{other.slot}) &&
                world.field.isClear(world.herd.position(slot), world.herd.position(other.slot)))
                groups.union_set(slot, std::size_t{other.slot});
        });
    std::vector<double> sizes(count + 1);
    for (std::size_t slot = 0; slot < count; ++slot) ++sizes[groups.find_set(slot)];
    return count > 0 ? std::ranges::max(sizes) / static_cast<double>(count) : 1;
}

void FailureWatch::observe(const Simulation& simulation) {
    const std::int64_t left = mostSteps_ - simulation.steps();
    if (left < 0 || left % (mostSteps_ / looksInARun + 1) != 0 || !simulation.goal().exists()) return;
    const GoalSettings& goal = simulation.goal().settings();
    const double distance = simulation.goalDistance();
    if (left > mostSteps_ / 4 || firstDistance_ == 0)
        firstDistance_ = firstDistance_ == 0 ? distance : std::min(firstDistance_, distance);
    if (left > mostSteps_ / 4) return;
    ++looks_;
    const double radius = simulation.traits().packedRadius(simulation.view().herd.size());
    lastGain_ = std::max(lastGain_, (firstDistance_ - distance) / radius);
    if (largestGroupOf(simulation) < (goal.uses("goal.share") ? goal.share : 1) - 1e-9) ++split_;
    if (isAtAFence(simulation.view())) ++atAFence_;
}

Failure FailureWatch::cause() const {
    if (2 * split_ > looks_) return Failure::split;
    return 4 * atAFence_ > looks_ && !(lastGain_ > 2) ? Failure::stuck : Failure::outOfTime;
}

} // namespace drover
