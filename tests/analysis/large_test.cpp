#include "analysis/study/study.h"
#include "core/space/nearest_reaches.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <QTest>
#include <numeric>

namespace drover::test {

/// What is done another way when there is much of it must give what the plain way gives.
class LargeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void plainRowsReadAsTheCarefulReaderReadsThem() {
        for (std::uint64_t seed = 0; seed < 8; ++seed) {
            Random random(seed, 0, 0, Purpose::placement);
            std::string text = std::array{"t,id,note,x,y,a,b\n", "frame,id,note,x,y,vx,vy\n"}[seed % 2];
            for (int row = 0; row < 20'000; ++row)
                text += fmt::format("{},{},n,{:.3f},{},{:e},-0.0\n", seed < 4 ? row / 20 : random.below(999),
                                    seed == 2 && row == 9999 ? "07" : std::to_string(row % 20), 5e5 + random.normal(),
                                    random.normal(), random.normal());
            const Recording plain = readText(text, {{"import.dogs", "3"}, {"import.repeats", "keep-first"}});
            const Recording careful =
                readText(text + "# a comment is not plain\n", {{"import.dogs", "3"}, {"import.repeats", "keep-first"}});
            QVERIFY(csvOf(plain.tracks) == csvOf(careful.tracks) && plain.leftOut.counts == careful.leftOut.counts);
        }
    }

    void reachesAreThoseOfTheSearch() {
        for (std::uint64_t seed = 0; seed < 40; ++seed) {
            Random random(seed, 0, 0, Purpose::placement);
            std::vector<Vec2> points(14 + random.below(700));
            for (Vec2& point : points) point = Vec2{5e5, 6e6} + (random.chance(0.02) ? 1e4 : 10) * random.normalPair();
            std::vector<std::uint32_t> ids(points.size());
            std::iota(ids.begin(), ids.end(), 0);
            NeighbourSearch search;
            search.rebuild(points, ids, seed % 4 == 0 ? Vec2{30, 20} : Vec2{});
            std::vector<Vec2> reaches;
            std::vector<Neighbour> nearest;
            nearestReaches(search, 1 + seed % 13, reaches);
            for (std::size_t slot = 0; slot < points.size(); ++slot) {
                search.nearest(slot, 1 + seed % 13, nearest);
                QVERIFY(reaches[slot] == (Vec2{nearest.front().distanceSquared, nearest.back().distanceSquared}));
            }
        }
    }

    void aLargeQuantileIsExact() {
        Random random(1, 0, 0, Purpose::placement);
        std::vector<double> values(400'001);
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = i % 7 == 0 ? missing : std::round(1e4 * random.normal()) + (i % 48 == 0 ? 1e6 : 0);
        std::vector<double> sorted = values;
        std::erase_if(sorted, [](double value) { return std::isnan(value); });
        std::ranges::sort(sorted);
        for (const double fraction : {0.0, 0.1, 0.5, 0.98, 1.0}) {
            const double rank = fraction * static_cast<double>(sorted.size() - 1);
            VERIFY_NEAR(quantile(values, fraction),
                        std::lerp(sorted[static_cast<std::size_t>(rank)],
                                  sorted[static_cast<std::size_t>(std::ceil(rank))], rank - std::floor(rank)),
                        1e-9);
        }
    }

    void aMapsCoordinatesLoseNothing() {
        const Tracks near = plantedHerd({.law = {45, -8}});
        Tracks far = near;
        for (Vec2& position : far.position) position += {5e5, 6e6};
        VERIFY_RELATIVE(analysisOf(far).law->line.slope, analysisOf(near).law->line.slope, 1e-6);
        Progress progress;
        const auto cohesionLike = [&](const Tracks& data) {
            return analysisOf(simulate({.scenario = scenarioWith("pasture"), .likeData = true}, &data, progress)
                                  .recording.tracks)
                .group.summaryOf("cohesion")
                .mean;
        };
        VERIFY_RELATIVE(cohesionLike(far), cohesionLike(near), 1e-3);
    }

    void aLongRunStreamsTheTableThatItWouldHaveKept() {
        const Scratch scratch;
        const Scenario scenario = scenarioWith("vicsek", {{"run.steps", 700.0}, {"herd.count", 200.0}});
        Progress progress;
        const RunResult streamed = runScenario(scenario, progress,
                                               {[&](const auto& fill) {
                                                    SafeFile file(scratch / "long.csv");
                                                    fill(file);
                                                    file.commit();
                                                },
                                                20'000});
        QVERIFY(streamed.streamed && contentsOf(scratch / "long.csv") == csvOf(runOf(scenario).tracks));
        VERIFY_WITHIN(streamed.tracks.position.size(), 10'000, 21'000);
    }
};

const bool largeTest = enrol<LargeTest>();

} // namespace drover::test

#include "large_test.moc"
