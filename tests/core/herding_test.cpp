#include "core/sim/scenario_file.h"
#include "tests/support/herds.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <array>

namespace drover::test {

class HerdingTest : public QObject {
    Q_OBJECT

    /// The wins in `runs`, on other seeds than those that the model's defaults were chosen with. Those defaults were
    /// tuned to the description's claims, so the tests named `regression…` only keep that behaviour, and validate
    /// nothing.
    static int north(const char* strategy, double dogs, const std::vector<Assignment>& more = {}, int runs = 20) {
        Scenario scenario = scenarioWith("drive-north", {{"dogs.strategy", strategy}, {"dogs.count", dogs}});
        scenario.assign(more);
        const auto reaches = [&](std::int64_t seed) {
            return runOf(withSeed(scenario, 1000 + seed)).outcome.success == true ? 1.0 : 0.0;
        };
        const auto won = static_cast<int>(std::ranges::count(overSeeds(runs, reaches), 1.0));
        qInfo("%s × %.0f %s: %d of %d", strategy, dogs, more.empty() ? "" : more[0].key.c_str(), won, runs);
        return won;
    }

private Q_SLOTS:
    void regressionOneDogDrivesTheBoidsNorth() {
        VERIFY_AT_LEAST(north("straight", 1), 18);
        VERIFY_AT_LEAST(north("straight", 1, {{"herd.count", 120.0}}), 18);
        VERIFY_AT_LEAST(north("arc", 4), 18);
        VERIFY_AT_MOST(north("straight", 0), 0);
    }

    void sheepThatFleeFromTheDogsHeadingAreNeverHerded() {
        VERIFY_AT_MOST(north("straight", 1, {{"herd.flee_from", "heading"}}), 0);
    }

    /// The description says that one dog then fails. It does so only if it stands off when the herd stops moving.
    void regressionAtMaximumFearADogThatKeepsPressingGetsNorth() {
        VERIFY_AT_LEAST(north("straight", 1, {{"herd.fear", 5.0}}), 17);
        VERIFY_AT_LEAST(north("arc", 4, {{"herd.fear", 5.0}}), 17);
    }

    void regressionADogThatPressesInFromTheStartGetsNorthToo() {
        VERIFY_AT_LEAST(north("straight", 1, {{"dogs.press", true}, {"herd.fear", 5.0}}), 15);
        VERIFY_AT_LEAST(north("arc", 4, {{"dogs.press", true}, {"herd.cohesion", 1.0}}), 15);
    }

    void regressionAnArcGathersAHerdWithoutCohesionThatOneDogCannotDrive() {
        const auto widthWith = [](double cohesion, double dogs) {
            const Scenario scenario = scenarioWith(
                "drive-north", {{"herd.cohesion", cohesion}, {"dogs.strategy", "arc"}, {"dogs.count", dogs}});
            return meanOf(overSeeds(
                6, [&](std::int64_t seed) { return measuresOf(watchRun(withSeed(scenario, seed), 1000)).cohesion; }));
        };
        const std::array widths{widthWith(10, 0), widthWith(1, 0), widthWith(1, 4)};
        qInfo("cohesion %.1f; split %.1f; gathered %.1f", widths[0], widths[1], widths[2]);
        VERIFY_AT_LEAST(widths[1], 5 * widths[0]);
        VERIFY_AT_MOST(widths[2], widths[1] / 2);
        VERIFY_AT_LEAST(north("arc", 4, {{"herd.cohesion", 1.0}}), 17);
        VERIFY_AT_MOST(north("straight", 1, {{"herd.cohesion", 1.0}}), 5);
    }

    void boidsDrawNoRandomNumbersOncePlaced() {
        Scenario scenario = scenarioWith(
            "drive-north",
            {{"herd.count", 3.0}, {"herd.positions", Rows{{30, 8}, {33, 9}, {36, 7}}}, {"herd.start_heading", 20.0}});
        QVERIFY(watchRun(withSeed(scenario, 1), 300).herd[0].position ==
                watchRun(withSeed(scenario, 2), 300).herd[0].position);
    }

    void theGateScenarioPensItsFlock() {
        const int won = successes(loadScenario("gate"), 20);
        qInfo("gate: %d of 20", won);
        VERIFY_AT_LEAST(won, 18);
    }

    void everyHerdingStrategyWorksAloneAndInATeamOfTen() {
        for (const char* strategy : {"straight", "side-to-side", "line", "arc", "collect-drive", "farthest"}) {
            for (const double dogs : {1.0, 3.0, 10.0}) {
                // Ten dogs that all go for the farthest sheep can hem it in against the outside of a pen.
                const bool crowds = dogs == 10 && std::string_view(strategy) == "farthest";
                const int won = successes(
                    scenarioWith(crowds ? "pasture" : "gate", {{"dogs.strategy", strategy}, {"dogs.count", dogs}}), 4);
                qInfo("%s × %.0f: %d of 4", strategy, dogs, won);
                VERIFY_AT_LEAST(won, 3);
            }
        }
    }

    void aSplitHerdIsGatheredBeforeItIsDriven() {
        Rows halves;
        for (int i = 0; i < 20; ++i) halves.push_back({100.0 + i % 4, (i < 10 ? 60.0 : 140.0) + i / 4.0});
        const Scenario scenario = scenarioWith("strombom-2014", {{"herd.count", 20.0},
                                                                 {"herd.neighbours", 6.0},
                                                                 {"herd.detection_range", 15.0},
                                                                 {"herd.positions", halves},
                                                                 {"dogs.strategy", "arc"},
                                                                 {"dogs.count", 2.0},
                                                                 {"goal.position", Pair{0, 100}}});
        watchRun(scenario, 600, 1, [](const Snapshot& now) {
            const FrameMeasures herd = measuresOf(now);
            QVERIFY(herd.cohesion < 15 || herd.centroid.x > 70);
        });
        QCOMPARE(successes(scenario, 4), 4);
    }

    void aDogOnTheWrongSideGoesRoundTheHerd() {
        const Scenario scenario = scenarioWith("pasture", {{"dogs.strategy", "straight"},
                                                           {"field.boundary", "open"},
                                                           {"herd.start", Pair{0, 0}},
                                                           {"dogs.start", Pair{30, 1}},
                                                           {"goal.position", Pair{60, 0}},
                                                           {"herd.dog_range", 8.0},
                                                           {"herd.count", 20.0}});
        watchRun(scenario, 400, 1, [](const Snapshot& now) {
            const FrameMeasures herd = measuresOf(now);
            VERIFY_AT_LEAST(length(now.dogs[0].position - herd.centroid) / herd.cohesion, 1.5);
        });
        QCOMPARE(successes(scenario, 4), 4);
    }

    void aHerdThatRunsTheWrongWayIsHeadedOff() {
        const auto postOf = [](double stopTurn) {
            return watchRun(scenarioWith("informed-leaders", {{"herd.informed", 0.0},
                                                              {"herd.start_heading", 120.0},
                                                              {"dogs.count", 1.0},
                                                              {"dogs.strategy", "straight"},
                                                              {"dogs.stop_turn", stopTurn}}),
                            1)
                       .dogs[0]
                       .target -
                   Vec2{20, 50};
        };
        VERIFY_NEAR(toDegrees(angleBetween({1, 0}, postOf(90))), 150, 15);
        VERIFY_NEAR(toDegrees(std::abs(angleBetween({1, 0}, postOf(180)))), 180, 15);
    }

    void aDogMovesToTheOutsideOfABend() {
        const auto postOf = [](bool preTurn) {
            // The way leads north past the end of a fence, and then sharply east.
            const Snapshot now = watchRun(scenarioWith("pasture", {{"field.fences", Rows{{30, 40, 30, 0}}},
                                                                   {"herd.start", Pair{24.5, 37}},
                                                                   {"goal.position", Pair{80, 30}},
                                                                   {"herd.start_radius", 5.0},
                                                                   {"dogs.strategy", "straight"},
                                                                   {"dogs.pre_turn", preTurn}}),
                                          1);
            return now.dogs[0].target;
        };
        VERIFY_AT_LEAST(postOf(false).x - postOf(true).x, 1);
    }
};

const bool herdingTest = enrol<HerdingTest>();

} // namespace drover::test

#include "herding_test.moc"
