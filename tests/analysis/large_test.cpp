#include "analysis/law/bin_finder.h"
#include "analysis/run/like.h"
#include "analysis/study/study.h"
#include "core/base/vector_width.h"
#include "core/space/nearest_reaches.h"
#include "core/tracks/tracks_builder.h"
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

    /// A drifting cloud with far strays and missed points, which for some seeds churns too fast to share a search.
    static std::vector<Trail> wanderingTrails(std::uint64_t seed) {
        Random random(seed, 0, 0, Purpose::placement);
        std::vector<Trail> trails(40 + random.below(100));
        const double step = std::array{0.0, 0.03, 0.15, 2.0}[seed % 4];
        for (Trail& trail : trails) {
            Vec2 at = Vec2{5e5, 6e6} + (random.chance(0.03) ? 1e3 : 10) * random.normalPair();
            for (std::size_t m = 0; m < Trail::moments; ++m, at += Vec2{3, 1} + step * random.normalPair()) {
                if (m != 7 && random.chance(0.2)) continue;
                trail.x[m] = at.x;
                trail.y[m] = at.y;
            }
        }
        return trails;
    }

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
            for (Vec2& point : points) // a pile, among others that share its x
                if (seed % 3 == 0 && random.chance(0.3)) point = {5e5, random.chance(0.8) ? 6e6 : point.y};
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

    void reachesAlongTrailsAreThoseOfBruteForce() {
        int served = 0;
        for (std::uint64_t seed = 0; seed < 36; ++seed) {
            setLaneLimit(std::array{1, 8, 16}[seed % 3]);
            const std::size_t k = 1 + seed % Trail::mostNeighbours;
            const std::vector<Trail> trails = wanderingTrails(seed);
            std::vector<TrailReaches> reaches;
            if (!reachesAlong(trails, k, reaches)) continue;
            ++served;
            for (std::size_t own = 0; own < trails.size(); ++own) {
                for (std::size_t m = 0; m < Trail::moments; ++m) {
                    if (!trails[own].isPresent(m)) continue;
                    std::vector<double> all = valuesOf(trails, [&](const Trail& other) {
                        return square(other.x[m] - trails[own].x[m]) + square(other.y[m] - trails[own].y[m]);
                    });
                    std::ranges::sort(all);
                    QVERIFY(reaches[own].nearest[m] == all[1] && reaches[own].kth[m] == all[k]);
                }
            }
        }
        setLaneLimit(0);
        QVERIFY(served >= 18 && served < 36);
    }

    void framesThatAreSearchedTogetherGiveWhatEachGivesAlone() {
        const Tracks whole = plantedHerd({.trials = 2, .frames = 37, .animals = 70});
        TracksBuilder builder;
        for (const Clip& clip : whole.clips) builder.clip(whole.trials[clip.trial], clip.name);
        for (const Animal& animal : whole.animals) builder.animal(animal.id, animal.role);
        for (const Frame& frame : whole.frames)
            for (std::size_t row = frame.begin; row < frame.end; ++row)
                if (row % 13 != 0) builder.add(observationOf(whole, frame, row));
        const Tracks tracks = std::move(builder).build().tracks;
        Progress progress;
        const Crowding together = crowdingOf(tracks, {}, {}, progress);
        Estimator withNeighbours; // which are found frame by frame
        withNeighbours.reference = Reference::neighbours;
        const Crowding alone = crowdingOf(tracks, withNeighbours, tracks.velocity, progress);
        QVERIFY(together.density == alone.density && together.nearestNeighbour == alone.nearestNeighbour);
    }

    void aPileOrALineDoesNotShrinkTheModel() {
        Progress progress;
        const auto adapted = [&](const Tracks& tracks) {
            return LikeData(tracks, {}, progress).adapt(scenarioWith("pasture")).traits();
        };
        const Tracks spread = plantedHerd({.trials = 1, .frames = 10, .animals = 400});
        Tracks piled = spread;
        for (std::size_t row = 0; row < piled.position.size(); ++row)
            if (piled.animal[row] < 199) piled.position[row] = {5.5, 7.25};
        VERIFY_WITHIN(adapted(piled).spacing / adapted(spread).spacing, 1, 2);

        Tracks line = spread;
        for (Vec2& position : line.position) position.y = 3;
        const LikeData like(line, {}, progress);
        VERIFY_RELATIVE(adapted(line).spacing, 0.1 * measureRows(line, {}, progress).medianSpeed, 1e-6);
        QCOMPARE(like.warningsAbout(scenarioWith("pasture"), line).at(0).code, "herd_too_tight");
        QVERIFY(LikeData(spread, {}, progress).warningsAbout(scenarioWith("pasture"), spread).empty());
    }

    void theTableFindsTheBinThatBisectionFinds() {
        for (std::uint64_t seed = 0; seed < 24; ++seed) {
            Random random(seed, 0, 0, Purpose::placement);
            std::vector<double> values(1 + random.below(3000));
            for (double& value : values) {
                const double draw = random.normal();
                value = std::array{std::exp(9 * draw), std::round(3 * draw), 1 + 1e-14 * draw}[seed % 3];
            }
            const EqualBins bins = EqualBins::of(values, 2 + random.below(199));
            const BinFinder find(bins);
            for (const double value : values) QCOMPARE(find(value), bins.binOf(value));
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
