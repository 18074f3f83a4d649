#include "tests/support/bouted_herd.h"

#include "core/base/random.h"
#include "tests/support/seeds.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace drover::test {

namespace {

struct Dweller {
    Vec2 at;
    double course = 0;
    std::size_t state = 0;
    double started = -infinity;
};

void changeState(const BoutedHerd& rules, Dweller& one, std::span<const Dweller> herd, int frame, Random& random) {
    const double time = frame / 10.0;
    const Dweller nearest = std::ranges::min(
        herd, {}, [&](const Dweller& other) { return other.at == one.at ? infinity : length(other.at - one.at); });
    const double urge = (time - nearest.started < 1.5 ? rules.following : 1) * (frame % 200 < 20 ? rules.bell : 1);
    const std::size_t states = rules.speeds.size();
    if (states < 2 || !random.chance((one.state == 0 ? urge : 1) * 0.1 / rules.bouts[one.state])) return;
    if (one.state == 0) one.started = time;
    one.state = (one.state + 1 + random.below(states - 1)) % states;
}

} // namespace

std::string BoutedHerd::table(const std::string& heading) const {
    std::string text = "trial,t,id,x,y,length_unit," + heading + '\n';
    for (int trial = 1; trial <= 6; ++trial) {
        Random random(movedSeed(seed), trial, 0, Purpose::model);
        std::vector<Dweller> herd(10);
        for (Dweller& one : herd)
            one = {5 * random.normalPair(), random.uniform(0, twoPi), random.below(speeds.size())};
        for (int frame = 0; frame < frames; ++frame) {
            const double time = frame / 10.0;
            for (Dweller& one : herd) {
                changeState(*this, one, herd, frame, random);
                const Vec2 seen = one.at + jitter *
                                               (collarsDiffer ? 0.1 * static_cast<double>(&one - herd.data() + 1) : 1) *
                                               random.normalPair();
                text += fmt::format("{},{},{},{:.4f},{:.4f},m,{}\n", trial, time, &one - herd.data(), seen.x, seen.y,
                                    one.state);
                one.course += 0.15 * random.normal();
                one.at += 0.1 * speeds[one.state] * std::exp(0.2 * random.normal() - 0.02) * direction(one.course);
            }
        }
    }
    return text;
}

} // namespace drover::test
