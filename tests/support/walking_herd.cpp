#include "tests/support/walking_herd.h"

#include "core/base/random.h"
#include "core/tracks/tracks_builder.h"
#include "tests/support/seeds.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace drover::test {
namespace {

constexpr std::size_t walkers = 30;
constexpr double walkStep = 0.1; // s

double crowdingAt(Vec2 point, std::span<const Vec2> herd) {
    std::array<double, walkers> squares{};
    std::ranges::transform(herd, squares.begin(), [&](Vec2 other) { return lengthSquared(other - point); });
    std::ranges::nth_element(squares, squares.begin() + 5);
    return 8 / (twoPi * squares[5]);
}

Vec2 seenTilted(Vec2 point, double degrees) {
    constexpr double height = 12;
    const Vec2 way = direction(toRadians(degrees));
    const double north = point.y + height * way.y / way.x;
    return height / (north * way.y + height * way.x) * Vec2{point.x - 7, north * way.x - height * way.y};
}

void addWalk(TracksBuilder& builder, const WalkingHerd& herd, int trial) {
    Random random(movedSeed(herd.seed), trial, 0, Purpose::model);
    const OrnsteinUhlenbeck wobble(walkStep, 0.5);
    std::array<Vec2, walkers> places;
    std::array<double, walkers> noises{};
    std::array<double, walkers> spreads{};
    std::array<std::size_t, walkers> ids{};
    std::iota(ids.begin(), ids.end(), 0);
    for (std::size_t a = 0; a < walkers; ++a) {
        places[a] = herd.radius * random.normalPair() + Vec2{std::cmp_less(a, herd.contrary) ? 15.0 : 0.0, 0};
        noises[a] = random.normal();
        spreads[a] = herd.spread * std::exp(herd.differences * random.normal());
    }
    const std::uint32_t clip = builder.clip(std::to_string(trial + 1), "1");
    for (int frame = 0; frame < herd.frames; ++frame) {
        const auto before = places;
        const Vec2 centre = std::accumulate(before.begin(), before.end(), Vec2{}) / static_cast<double>(walkers);
        for (std::size_t a = 0; a < walkers; ++a) {
            const double density = crowdingAt(before[a], before);
            const double ground = std::sin(0.2 * before[a].x + trial) + std::sin(0.15 * before[a].y + 2 * trial);
            noises[a] = wobble.next(noises[a], random.normal());
            places[a] += (std::cmp_less(a, herd.contrary) ? -walkStep : walkStep) / (1 + herd.slowing * density) *
                         direction(toRadians(
                             std::max(5.0, spreads[a] + herd.slope * density + herd.edge * length(before[a] - centre)) *
                                 noises[a] +
                             herd.bend * ground));
            for (std::size_t b = 0; b < a && herd.swapReach > 0; ++b)
                if (length(places[a] - places[b]) < herd.swapReach && random.chance(walkStep / 5))
                    std::swap(ids[a], ids[b]);
        }
        for (std::size_t a = 0; a < walkers; ++a) {
            const Vec2 seen = seenTilted(places[a], herd.tilt) + herd.jitter * random.normalPair();
            builder.add(
                {clip, builder.animal(std::to_string(ids[a]), Role::sheep), 1.0 * frame, walkStep * frame, seen});
            if (std::cmp_less(a, herd.doubled))
                builder.add({clip, builder.animal(std::to_string(100 + a), Role::sheep), 1.0 * frame, walkStep * frame,
                             seen + 0.05 * random.normalPair()});
        }
    }
}

} // namespace

Tracks WalkingHerd::tracks() const {
    TracksBuilder builder;
    for (int trial = 0; trial < trials; ++trial) addWalk(builder, *this, trial);
    return std::move(builder).build().tracks;
}

} // namespace drover::test
