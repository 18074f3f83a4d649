#include "core/dogs/eyesight.h"

#include "core/base/random.h"

#include <algorithm>

namespace drover {
namespace {

constexpr double sightingsInADelay = 32; // bounds the memory that a long delay takes

bool isInSight(const Scenery& world, Vec2 point, double range) {
    return std::ranges::any_of(world.dogs, [&](const Dog& dog) {
        return lengthSquared(world.field.offset(dog.position, point)) <= square(range);
    });
}

/// A unit normal error that turns smoothly from one draw into the next in each unit of `phase`, and its rate of change.
std::pair<Vec2, Vec2> errorOf(std::uint64_t seed, std::uint32_t id, double phase) {
    const auto draw = static_cast<std::uint64_t>(phase);
    const Vec2 from = Random(seed, draw, id, Purpose::sight).normalPair();
    const Vec2 to = Random(seed, draw + 1, id, Purpose::sight).normalPair();
    const Vec2 mix = direction(pi / 2 * (phase - std::floor(phase)));
    return {mix.x * from + mix.y * to, pi / 2 * (mix.x * to - mix.y * from)};
}

} // namespace

void Sighting::add(std::uint32_t id, Vec2 position, Vec2 velocity, Vec2 heading) {
    ids.push_back(id);
    positions.push_back(position);
    velocities.push_back(velocity);
    headings.push_back(heading);
}

void Sighting::clear() {
    ids.clear();
    for (std::vector<Vec2>* column : {&positions, &velocities, &headings}) column->clear();
}

void SightSettings::describe(Schema<SightSettings>& s) {
    s.add(&SightSettings::range,
          {.key = "sight_range",
           .label = "Range of sight",
           .unit = units::metre,
           .range = {1e-9, 1e9},
           .shown = Shown::folded,
           .unset = "no limit",
           .help = "The dogs see only the animals this near to one of them. If not given, they see all."});
    s.add(&SightSettings::positionError,
          {.key = "position_error",
           .label = "Error of a seen position",
           .unit = units::metre,
           .range = {0, 1000},
           .shown = Shown::folded,
           .help = "The standard deviation, along each axis, of the error in where the dogs see an animal."});
    s.add(&SightSettings::delay, {.key = "sight_delay",
                                  .label = "Delay of sight",
                                  .unit = units::second,
                                  .range = {0, 1000},
                                  .shown = Shown::folded,
                                  .help = "The dogs act on what they saw this long ago."});
}

const Sighting& Eyesight::look(const Scenery& world, const SightSettings& limits, double errorTime) {
    const HerdState& herd = world.herd;
    std::swap(before_, now_);
    now_.clear();
    for (std::size_t i = 0; i < herd.size(); ++i) {
        if (limits.range && !isInSight(world, herd.position(i), *limits.range)) continue;
        now_.add(herd.id(i), herd.position(i), herd.velocity(i), herd.heading(i));
        if (limits.positionError == 0) continue;
        const auto [error, drift] = errorOf(world.seed, herd.id(i), world.time / errorTime);
        now_.positions.back() = world.field.move(herd.position(i), limits.positionError * error);
        now_.velocities.back() += limits.positionError / errorTime * drift;
        now_.headings.back() = unit(now_.velocities.back(), herd.heading(i));
    }
    if (limits.range) {
        std::vector<bool> isSeen(herd.size());
        for (const std::uint32_t id : now_.ids) isSeen[id] = true;
        // One that walked out of sight was last seen at its very edge, so only a place well within it counts as empty.
        for (std::size_t i = 0; i < before_.size(); ++i)
            if (!isSeen[before_.ids[i]] && !isInSight(world, before_.positions[i], *limits.range / 2))
                now_.add(before_.ids[i], before_.positions[i], {}, before_.headings[i]);
    }
    if (limits.delay == 0) {
        underWay_.clear();
        return now_;
    }
    if (underWay_.empty() || world.time >= underWay_.back().first + limits.delay / sightingsInADelay)
        underWay_.emplace_back(world.time, now_);
    // Until the delay has passed, they have the herd as it stood at the start.
    while (underWay_.size() > 1 && underWay_[1].first <= world.time - (1 - 1e-9) * limits.delay) underWay_.pop_front();
    return underWay_.front().second;
}

} // namespace drover
