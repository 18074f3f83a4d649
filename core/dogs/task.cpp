#include "core/dogs/task.h"

#include <algorithm>
#include <numeric>

namespace drover {

namespace {

/// Routes are found for about this many animals at most.
constexpr std::size_t mostRouted = 150;

/// The hindmost animal that has a way to the goal, then those near it in its sight. The dogs keep to the one that they
/// had until another is well behind it, or they would shuttle between two groups that are about level.
std::vector<std::size_t> hindmostGroup(const View& view) {
    const HerdState& herd = view.herd;
    std::vector<std::size_t> pending;
    for (std::size_t i = 0; i < herd.size(); ++i)
        if (!view.goal.hasArrived(herd.position(i), view.field)) pending.push_back(i);
    const std::size_t stride = pending.size() / mostRouted + 1;
    const double reach = 1.5 * view.traits.gatheredRadius(herd.size());
    std::vector<std::size_t> group;
    double longest = -infinity;
    for (std::size_t p = 0; p < pending.size(); ++p) {
        const bool had = !view.dogs.empty() && view.dogs[0].quarry == herd.id(pending[p]);
        if (p % stride != 0 && !had) continue;
        const double way = view.goal.legFrom(herd.position(pending[p]), view.field).length + (had ? reach : 0);
        if (way <= longest || std::isinf(way)) continue;
        longest = way;
        group = {pending[p]};
    }
    if (group.empty()) return group;
    const Vec2 hindmost = herd.position(group[0]);
    for (const std::size_t i : pending)
        if (i != group[0] && length(view.field.offset(hindmost, herd.position(i))) < reach &&
            view.field.isClear(hindmost, herd.position(i)))
            group.push_back(i);
    return group;
}

} // namespace

Task Task::takeUp(const View& view, std::span<Dog> next) {
    Task task{.centre = view.shape.centre, .amongBarriers = !view.field.isBare() && view.goal.exists()};
    std::vector<std::size_t> group(view.herd.size());
    std::iota(group.begin(), group.end(), 0);
    if (task.amongBarriers) group = hindmostGroup(view);
    if (group.empty()) return task;

    const auto count = static_cast<double>(group.size());
    if (task.amongBarriers) {
        const Vec2 hindmost = view.herd.position(group[0]);
        for (Dog& dog : next) dog.quarry = view.herd.id(group[0]);
        Vec2 sum;
        for (const std::size_t i : group) sum += view.field.offset(hindmost, view.herd.position(i));
        task.centre = view.field.move(hindmost, sum / count);
    }
    double squares = 0;
    for (const std::size_t i : group) {
        squares += lengthSquared(task.members.emplace_back(view.field.offset(task.centre, view.herd.position(i))));
        task.velocity += view.herd.velocity(i) / count;
    }
    task.radius = std::sqrt(2 * squares / count);
    task.leg = view.goal.legFrom(task.centre, view.field);
    return task;
}

std::vector<std::optional<Vec2>> straysFor(const View& view, const Task& task, double gatheredRadius) {
    std::vector<Vec2> bearings;
    for (const Dog& dog : view.dogs) bearings.push_back(unit(view.field.offset(task.centre, dog.position)));
    std::vector<std::optional<Vec2>> strays(bearings.size());
    for (const Vec2 member : task.members) {
        if (bearings.empty() || lengthSquared(member) <= square(gatheredRadius)) continue;
        // At a gate the herd strings out, and those in front are where they should be.
        if (task.amongBarriers && dot(unit(member), task.way()) > 0.5) continue;
        const auto best = std::ranges::max_element(bearings, {}, [&](Vec2 bearing) { return dot(bearing, member); });
        std::optional<Vec2>& stray = strays[static_cast<std::size_t>(best - bearings.begin())];
        if (!stray || lengthSquared(member) > lengthSquared(*stray)) stray = member;
    }
    return strays;
}

std::vector<double> placesAcross(const View& view, const Task& task, Vec2 rearward) {
    std::vector<std::pair<double, std::size_t>> order;
    for (const Dog& dog : view.dogs)
        order.emplace_back(angleBetween(rearward, view.field.offset(task.centre, dog.position)), order.size());
    std::ranges::sort(order);
    std::vector<double> places(order.size(), 0.5);
    for (std::size_t rank = 0; rank < order.size() && order.size() > 1; ++rank)
        places[order[rank].second] = static_cast<double>(rank) / static_cast<double>(order.size() - 1);
    return places;
}

} // namespace drover
