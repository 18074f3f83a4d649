#include "tests/support/ruled_herd.h"

#include "core/base/random.h"
#include "core/tracks/tracks_builder.h"
#include "tests/support/suite.h"

namespace drover::test {

namespace {

constexpr double ruledInterval = 0.5;

std::vector<Vec2> nextVelocities(const RuledHerd& rules, std::span<const Vec2> at, std::span<const Vec2> velocity,
                                 Random& random) {
    std::vector<Vec2> next(velocity.begin(), velocity.end());
    const Vec2 shared = 0.05 * random.normalPair();
    for (std::size_t i = 0; i < at.size(); ++i) {
        std::vector<double> distances;
        Vec2 acceleration = -0.5 * velocity[i];
        for (std::size_t j = 0; j < at.size(); ++j) {
            const double apart = distances.emplace_back(length(at[j] - at[i]));
            acceleration +=
                rules.pullAt(apart) * unit(at[j] - at[i]) + rules.alignmentAt(apart) * (velocity[j] - velocity[i]);
        }
        std::ranges::sort(distances);
        next[i] += ruledInterval * acceleration + shared +
                   0.25 * std::pow(std::max(0.2, 1 / square(distances[5])), rules.noiseByDensity) * random.normalPair();
    }
    return next;
}

} // namespace

Tracks RuledHerd::tracks() const {
    TracksBuilder builder;
    for (int trial = 1; trial <= trials; ++trial) {
        Random random(static_cast<std::uint64_t>(movedSeed(static_cast<std::int64_t>(seed))), trial, 0,
                      Purpose::placement);
        Random faults(seed, trial, 1, Purpose::placement);
        const std::uint32_t clip = builder.clip(std::to_string(trial), "1");
        std::vector<Vec2> at(animals);
        std::vector<Vec2> velocity(animals);
        std::vector<int> pieces(animals);
        for (Vec2& position : at) position = random.normalPair();
        for (int frame = 0; frame <= 5 * intervals; ++frame) {
            if (frame % 5 == 0) velocity = nextVelocities(*this, at, velocity, random);
            for (int i = 0; i < animals; ++i) {
                pieces[i] += faults.chance(lost) ? 1 : 0;
                builder.add({.clip = clip,
                             .animal = builder.animal(std::to_string(1000 * pieces[i] + i), Role::sheep),
                             .frame = 1.0 * frame,
                             .time = frame / 10.0,
                             .position = at[i] + jitter * faults.normalPair()});
                at[i] += 0.1 * velocity[i];
            }
        }
    }
    Tracks made = std::move(builder).build().tracks;
    made.simulated = true;
    return made;
}

} // namespace drover::test
