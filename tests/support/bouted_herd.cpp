#include "tests/support/bouted_herd.h"

#include "core/base/random.h"
#include "tests/support/seeds.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover::test {

std::string BoutedHerd::table(const std::string& heading) const {
    struct Grazer {
        Vec2 at;
        double course = 0;
        std::size_t state = 0;
        double started = -infinity;
    };
    std::string text = "trial,t,id,x,y,length_unit," + heading + '\n';
    for (int trial = 1; trial <= 6; ++trial) {
        Random random(movedSeed(seed), trial, 0, Purpose::model);
        std::vector<Grazer> herd(10);
        for (Grazer& one : herd) one = {5 * random.normalPair(), random.uniform(0, twoPi), random.below(speeds.size())};
        for (int frame = 0; frame < frames; ++frame) {
            const double time = frame / 10.0;
            for (Grazer& one : herd) {
                const Grazer nearest = std::ranges::min(herd, {}, [&](const Grazer& other) {
                    return other.at == one.at ? infinity : length(other.at - one.at);
                });
                const double urge = (time - nearest.started < 1.5 ? following : 1) * (frame % 200 < 20 ? bell : 1);
                if (speeds.size() > 1 && random.chance((one.state == 0 ? urge : 1) * 0.1 / bouts[one.state])) {
                    if (one.state == 0) one.started = time;
                    one.state = (one.state + 1 + random.below(speeds.size() - 1)) % speeds.size();
                }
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
