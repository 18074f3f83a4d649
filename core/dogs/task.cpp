#include "core/dogs/task.h"

#include "core/space/centroid.h"

#include <algorithm>
#include <numeric>

namespace drover {

namespace {

/// Routes are found for about this many animals at most.
constexpr std::size_t mostRouted = 150;

/// How long the dogs work without headway before they try the other way of joining two groups.
constexpr double secondsOfPatience = 60;

struct Quarry {
    std::optional<std::uint32_t> id; ///< of the animal whose group the dogs are working on
    double nearest = infinity;       ///< that this has been to the goal
    std::size_t fewest = SIZE_MAX;   ///< animals in that group
    double since = 0;                ///< when either last fell
    bool isFetched = false;          ///< the others are being taken back to it
};

/// `first`, then those of `animals` that are near it and in its sight.
std::vector<std::size_t> groupRound(const DogView& view, std::size_t first, std::span<const std::size_t> animals) {
    const double reach = 1.5 * view.estimate.gatheredRadius(view.headCount);
    const std::vector<Vec2>& at = view.herd.positions;
    std::vector<std::size_t> group{first};
    for (const std::size_t i : animals)
        if (i != first && length(view.field.offset(at[first], at[i])) < reach && view.field.isClear(at[first], at[i]))
            group.push_back(i);
    return group;
}

/// Animals press towards their fellows beyond a fence, and heed no dog. If the `hindmost` group has long made no
/// headway, this gives those fellows, who are then taken round to it.
std::vector<std::size_t> fellowsToFetch(const DogView& view, std::span<const std::size_t> hindmost) {
    const std::vector<Vec2>& at = view.herd.positions;
    auto& quarry = view.memory.of<Quarry>();
    const double left = view.goal.legFrom(at[hindmost[0]], view.field).length;
    const double stride = view.estimate.packedRadius(view.headCount);
    if (!quarry.isFetched && (std::abs(left - quarry.nearest) > 4 * stride || left < quarry.nearest - stride))
        quarry = {quarry.id, left, hindmost.size(), view.time()};
    if (!quarry.isFetched && hindmost.size() < quarry.fewest) quarry = {quarry.id, left, hindmost.size(), view.time()};
    if (view.time() > quarry.since + secondsOfPatience * view.second)
        quarry = {quarry.id, left, hindmost.size(), view.time(), !quarry.isFetched};
    if (!quarry.isFetched) return {};

    std::vector<std::size_t> beyond;
    for (std::size_t i = 0; i < at.size(); ++i)
        if (!view.field.isClear(at[hindmost[0]], at[i]) &&
            !(view.goal.keepsPenned() && view.goal.hasArrived(at[i], view.field)))
            beyond.push_back(i);
    if (beyond.empty()) {
        quarry = {quarry.id, left, hindmost.size(), view.time()};
        return {};
    }
    const auto distanceOf = [&](std::size_t i) { return length(view.field.offset(at[hindmost[0]], at[i])); };
    return groupRound(view, std::ranges::min(beyond, {}, distanceOf), beyond);
}

/// The hindmost animal that has a way to the goal, then those near it in its sight. The dogs keep to the one that they
/// had until another is well behind it, or they would shuttle between two groups that are about level.
std::vector<std::size_t> hindmostGroup(const DogView& view) {
    const Sighting& herd = view.herd;
    const std::optional<std::uint32_t> quarry = view.memory.of<Quarry>().id;
    std::vector<std::size_t> pending;
    for (std::size_t i = 0; i < herd.size(); ++i)
        if (!view.goal.hasArrived(herd.positions[i], view.field)) pending.push_back(i);
    const std::size_t stride = pending.size() / mostRouted + 1;
    const double reach = 1.5 * view.estimate.gatheredRadius(view.headCount);
    std::vector<std::size_t> group;
    double longest = -infinity;
    for (std::size_t p = 0; p < pending.size(); ++p) {
        const bool had = quarry == herd.ids[pending[p]];
        if (p % stride != 0 && !had) continue;
        const double way = view.goal.legFrom(herd.positions[pending[p]], view.field).length + (had ? reach : 0);
        if (way <= longest || std::isinf(way)) continue;
        longest = way;
        group = {pending[p]};
    }
    return group.empty() ? group : groupRound(view, group[0], pending);
}

} // namespace

Task Task::takeUp(const DogView& view) {
    if (view.herd.size() == 0) return {};
    Task task{.centre = centroidOf(view.herd.positions, view.field.period()),
              .amongBarriers = !view.field.isBare() && view.goal.exists()};
    std::vector<std::size_t> group(view.herd.size());
    std::iota(group.begin(), group.end(), 0);
    if (task.amongBarriers) group = hindmostGroup(view);
    if (group.empty()) return task;

    std::optional<Vec2> stranded;
    if (task.amongBarriers) {
        view.memory.of<Quarry>().id = view.herd.ids[group[0]];
        if (std::vector<std::size_t> fellows = fellowsToFetch(view, group); !fellows.empty()) {
            stranded = view.herd.positions[group[0]];
            group = std::move(fellows);
        }
        const Vec2 first = view.herd.positions[group[0]];
        Vec2 sum;
        for (const std::size_t i : group) sum += view.field.offset(first, view.herd.positions[i]);
        task.centre = view.field.move(first, sum / static_cast<double>(group.size()));
    }
    const auto count = static_cast<double>(group.size());
    double squares = 0;
    for (const std::size_t i : group) {
        squares += lengthSquared(task.members.emplace_back(view.field.offset(task.centre, view.herd.positions[i])));
        task.velocity += view.herd.velocities[i] / count;
    }
    task.radius = std::sqrt(2 * squares / count);
    const Routes& routes = view.goal.routes();
    task.leg = stranded ? routes.from(view.field, task.centre, routes.to(view.field, {*stranded}))
                        : view.goal.legFrom(task.centre, view.field);
    return task;
}

std::vector<std::optional<Vec2>> straysFor(const DogView& view, const Task& task, double gatheredRadius) {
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

std::vector<double> placesAcross(const DogView& view, const Task& task, Vec2 rearward) {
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
