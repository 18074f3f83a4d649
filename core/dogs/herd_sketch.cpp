#include "core/dogs/herd_sketch.h"

#include <algorithm>
#include <numeric>

namespace drover {
namespace {

constexpr std::size_t mostLookedAt = 400;
constexpr double company = 12; // animals, among which one does not long for others

/// Parts the animals round seeds, each as far as can be from those before, so that a stray gets a clump of its own.
/// The first of `animals` is the first seed, and each part starts with its seed.
std::vector<std::vector<std::size_t>> partsOf(const DogView& view, std::span<const std::size_t> animals) {
    const auto wanted = std::min(HerdSketch::mostClumps - 1, 2 + animals.size() / 12);
    const double fenceToll = 10 * view.estimate.personalSpace;
    std::vector<double> distances(animals.size(), infinity);
    std::vector<std::size_t> partOf(animals.size());
    std::vector<std::vector<std::size_t>> parts;
    for (std::size_t seed = 0; parts.size() < wanted && distances[seed] > 0;
         seed = static_cast<std::size_t>(std::ranges::max_element(distances) - distances.begin())) {
        const Vec2 from = view.herd.positions[animals[seed]];
        for (std::size_t a = 0; a < animals.size(); ++a) {
            const Vec2 to = view.herd.positions[animals[a]];
            double distance = length(view.field.offset(from, to));
            if (distance < distances[a] && !view.field.isClear(from, to)) distance += fenceToll;
            if (distance >= distances[a]) continue;
            distances[a] = distance;
            partOf[a] = parts.size();
        }
        parts.push_back({animals[seed]});
    }
    for (std::size_t a = 0; a < animals.size(); ++a)
        if (parts[partOf[a]][0] != animals[a]) parts[partOf[a]].push_back(animals[a]);
    // The hindmost animal stands alone, as a drive is lost by the last one.
    if (parts[0].size() > 1) {
        parts.emplace_back(parts[0].begin() + 1, parts[0].end());
        parts[0].resize(1);
    }
    return parts;
}

Clump clumpOf(const DogView& view, GroundMap& map, std::span<const std::size_t> part, double each) {
    const Vec2 seed = view.herd.positions[part[0]];
    const auto count = static_cast<double>(part.size());
    double squares = 0;
    Vec2 offset;
    Vec2 velocity;
    Vec2 heading;
    for (const std::size_t i : part) {
        const Vec2 own = view.field.offset(seed, view.herd.positions[i]);
        offset += own / count;
        squares += lengthSquared(own) / count;
        velocity += view.herd.velocities[i] / count;
        heading += view.herd.headings[i] / count;
    }
    const Vec2 centre = map.offFences(view.field.move(seed, offset));
    return {.centre = centre,
            .heading = unit(velocity + 0.1 * view.estimate.drivenSpeed * heading, {1, 0}),
            .speed = length(velocity),
            .radius = std::sqrt(2 * std::max(0.0, squares - lengthSquared(offset))),
            .count = each * count,
            .place = map.at(centre)};
}

/// Finds which clumps touch each other, and the groups that they make.
void join(HerdSketch& sketch, const DogView& view) {
    HerdSketch::Clumps& clumps = sketch.clumps;
    sketch.groupOf.resize(clumps.size());
    std::iota(sketch.groupOf.begin(), sketch.groupOf.end(), 0);
    for (std::size_t i = 0; i < clumps.size(); ++i) {
        auto& near = sketch.neighbours.emplace_back();
        double total = 0;
        for (std::size_t j = 0; j < clumps.size(); ++j) {
            const double touch = clumps[i].radius + clumps[j].radius + 3.8 * view.estimate.personalSpace;
            if (length(view.field.offset(clumps[i].centre, clumps[j].centre)) > touch) continue;
            total += near.emplace_back(j, clumps[j].count).second;
            if (!view.field.isClear(clumps[i].centre, clumps[j].centre)) continue;
            const auto [kept, gone] = std::minmax({sketch.groupOf[i], sketch.groupOf[j]});
            std::ranges::replace(sketch.groupOf, gone, kept);
        }
        for (auto& [j, weight] : near) weight /= total;
    }
    std::vector<double> sizes(clumps.size());
    for (std::size_t i = 0; i < clumps.size(); ++i) sizes[sketch.groupOf[i]] += clumps[i].count;
    sketch.flock = static_cast<std::size_t>(std::ranges::max_element(sizes) - sizes.begin());
    const Vec2 middle = sketch.middleOf(clumps, view.field);
    for (std::size_t i = 0; i < clumps.size(); ++i) {
        if (sketch.groupOf[i] != sketch.flock)
            clumps[i].loneliness = std::max(0.0, 1 - (sizes[sketch.groupOf[i]] - 1) / company);
        sketch.seesFlock.push_back(view.field.isClear(clumps[i].centre, middle));
    }
}

} // namespace

HerdSketch HerdSketch::of(const DogView& view, GroundMap& map) {
    std::vector<std::size_t> animals;
    for (std::size_t i = 0; i < view.herd.size(); ++i)
        if (!view.goal.keepsPenned() || !view.goal.hasArrived(view.herd.positions[i], view.field)) animals.push_back(i);
    const std::size_t stride = animals.size() / mostLookedAt + 1;
    HerdSketch sketch;
    if (animals.empty()) return sketch;
    for (std::size_t a = 0; a * stride < animals.size(); ++a) animals[a] = animals[a * stride];
    animals.resize((animals.size() - 1) / stride + 1);
    std::iter_swap(animals.begin(), std::ranges::max_element(animals, {}, [&](std::size_t i) {
                       return map.at(map.offFences(view.herd.positions[i])).left;
                   }));
    for (const std::vector<std::size_t>& part : partsOf(view, animals)) {
        sketch.clumps.push_back(clumpOf(view, map, part, static_cast<double>(stride)));
        std::ranges::transform(part, std::back_inserter(sketch.ids.emplace_back()),
                               [&](std::size_t i) { return view.herd.ids[i]; });
    }
    join(sketch, view);
    return sketch;
}

Vec2 HerdSketch::middleOf(const Clumps& now, const Field& field) const {
    Vec2 sum;
    double count = 0;
    for (std::size_t i = 0; i < now.size(); ++i) {
        if (groupOf[i] != flock) continue;
        sum += now[i].count * field.offset(now[flock].centre, now[i].centre);
        count += now[i].count;
    }
    return now[flock].centre + sum / count;
}

void HerdSketch::advance(Clumps& now, const Response& response, std::span<const Dog> dogs, const Field& field,
                         GroundMap& map, double dt) const {
    std::array<Vec2, mostClumps> headings{};
    std::array<double, mostClumps> speeds{};
    for (std::size_t i = 0; i < now.size(); ++i) {
        for (const auto& [j, weight] : neighbours[i]) {
            headings[i] += weight * now[j].heading;
            speeds[i] += weight * now[j].speed;
        }
    }
    const Vec2 middle = middleOf(now, field);
    const double turn = 1 - std::exp(-response.turnRate * dt);
    for (std::size_t i = 0; i < now.size(); ++i) {
        Clump& clump = now[i];
        double most = 0;
        double pace = 0;
        Vec2 away;
        Vec2 course;
        clump.gap = infinity;
        for (const Dog& dog : dogs) {
            const Vec2 offset = field.offset(dog.position, clump.centre);
            const double distance = length(offset) + 1e-9 * response.reach;
            const double fear = std::exp(-distance / response.reach);
            const double closing = std::max(0.0, dot(dog.heading, offset) / distance);
            clump.gap = std::min(clump.gap, distance - clump.radius);
            most = std::max(most, fear);
            pace = std::max(pace, fear * length(dog.velocity) * (response.paceShare + response.chaseShare * closing));
            away += fear / distance * offset;
            course += fear * closing * dog.heading;
        }
        const Vec2 inward = atMost(field.offset(clump.centre, middle) / map.radius(), 1.5);
        const double longing = (seesFlock[i] ? response.together : 0) + 3 * clump.loneliness;
        const Vec2 wanted = headings[i] + std::min(1.0, 10 * most) * longing * inward +
                            response.away * most * unit(away) + response.along * course + 1.7 * clump.place.push;
        const Vec2 before = clump.heading;
        clump.heading = unit(before + turn * (unit(wanted, before) - before), before);
        const double own = response.speed * most + pace;
        clump.speed += (std::lerp(own, speeds[i], response.copy) - clump.speed) * dt / (dt + response.speedTime);
        clump.centre = map.move(clump.place, clump.centre, dt * clump.speed / 2 * (before + clump.heading));
        clump.place = map.at(clump.centre);
    }
}

} // namespace drover
