#include "core/dogs/strategy_registry.h"
#include "core/herds/herd_registry.h"
#include "tests/support/herds.h"
#include "tests/support/runs.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

namespace drover::test {

/// A drive may fail, but only for a reason of its own, and it says which.
class DrivesTest : public QObject {
    Q_OBJECT

    /// A fence with a gate, a rock on the way to it, and a pen beyond.
    static Scenario randomFarm(std::int64_t seed) {
        Random random(static_cast<std::uint64_t>(movedSeed(seed)), 0, 0, Purpose::analysis);
        const double width = random.uniform(90, 120);
        const double height = random.uniform(60, 85);
        const double gate = random.uniform(15, height - 15);
        const double start = random.uniform(15, height - 15);
        const Vec2 pen{width - random.uniform(20, 26), random.uniform(3, height - 36)};
        const Vec2 door = pen + (random.chance(0.5) ? Vec2{0, 8} : Vec2{8, 16});
        return scenarioWith("farm", {{"field.width", width},
                                     {"field.height", height},
                                     {"field.fences", Rows{{width / 2, 0, width / 2, height}}},
                                     {"field.obstacles", Rows{{width / 2 - 18, (start + gate) / 2, 3}}},
                                     {"field.pens", Rows{{pen.x, pen.y, pen.x + 16, pen.y + 16}}},
                                     {"field.gates", Rows{{width / 2, gate, 6}, {door.x, door.y, 6}}},
                                     {"herd.start", Pair{16, start}},
                                     {"herd.count", 20.0},
                                     {"herd.bodies", false}});
    }

    enum Fault : std::uint8_t { sound, stalls, pilesUp };

    /// Dogs stall if none strays 2 m in 90 s, and the herd gets no 2 m farther. A herd piles up if, for as long, it
    /// runs within a fifth of the radius that it has when it stands shoulder to shoulder.
    static Fault faultIn(const Scenario& scenario, double duration) {
        constexpr double span = 90;
        Simulation simulation(scenario);
        Snapshot anchor = simulation.snapshot();
        double lastLoose = 0;
        const double stride = std::min(2.0, simulation.traits().drivenSpeed * span / 4); // less for a very slow herd
        const std::int64_t every = std::max<std::int64_t>(1, std::llround(1 / simulation.timeStep()));
        for (; simulation.time() < duration && !simulation.goalReached(); simulation.step()) {
            if (simulation.steps() % every != 0) continue;
            const Snapshot now = simulation.snapshot();
            const auto isNear = [&](const Dog& a, const Dog& b) { return length(a.position - b.position) < stride; };
            if (!std::ranges::equal(now.dogs, anchor.dogs, isNear) ||
                std::abs(now.goalDistance - anchor.goalDistance) > stride)
                anchor = now;
            if (now.time > anchor.time + span) return stalls;
            if (simulation.view().shape.radius > simulation.traits().packedRadius(now.herd.size()) / 5 ||
                measuresOf(now).speed < simulation.traits().drivenSpeed / 2)
                lastLoose = now.time;
            if (now.time > lastLoose + span) return pilesUp;
        }
        return sound;
    }

    static Failure failureOf(const std::vector<Assignment>& settings) {
        Scenario still = scenarioWith(
            "gate", {{"herd.model", "strombom"}, {"herd.count", 4.0}, {"dogs.count", 0.0}, {"run.steps", 8.0}});
        still.assign(settings);
        return runOf(still).outcome.failure;
    }

private Q_SLOTS:
    /// DROVER_FARMS sets how many farms each pair is tried on.
    void noStrategyStallsAndNoHerdPilesUp() {
        std::vector<Scenario> all;
        for (int farm = 0; farm < std::max(1, qEnvironmentVariableIntValue("DROVER_FARMS")); ++farm) {
            for (const HerdModelEntry& model : herdModels()) {
                for (const StrategyEntry& strategy : strategies()) {
                    if (!strategy.runsByItself()) continue;
                    const std::int64_t number = std::ssize(all);
                    all.push_back(withSeed(randomFarm(number), number));
                    all.back().assign({{"herd.model", model.name},
                                       {"dogs.strategy", strategy.name},
                                       {"dogs.count", 1 + (number / 2) % 3}});
                }
            }
        }
        const std::vector<double> faults =
            overSeeds(static_cast<int>(all.size()), [&](std::int64_t n) { return faultIn(all[n - 1], 400); });
        QStringList found;
        for (std::size_t n = 0; n < all.size(); ++n)
            if (faults[n] > 0)
                found.append(QString("%1 with %2 %3 on farm %4")
                                 .arg(all[n].model().name.c_str(), all[n].strategy().name.c_str(),
                                      faults[n] > 1 ? "piles up" : "stalls", QString::number(n)));
        QVERIFY2(found.isEmpty(), qPrintable(found.join("; ")));
    }

    void aStallIsNoticed() {
        QCOMPARE(faultIn(scenarioWith("gate", {{"herd.model", "jadhav"}, {"dogs.strategy", "manual"}}), 200), stalls);
    }

    void anArcBringsAFearfulLooseHerdNorth() {
        Scenario scenario = scenarioWith(
            "drive-north", {{"dogs.strategy", "arc"}, {"dogs.count", 3.0}, {"herd.fear", 3.0}, {"herd.cohesion", 4.0}});
        VERIFY_AT_LEAST(successes(scenario, 20), 17);
        scenario.set("dogs.flight_distance", 12.0); // twice the true one
        const auto faults = overSeeds(20, [&](std::int64_t seed) { return faultIn(withSeed(scenario, seed), 1500); });
        QCOMPARE(std::ranges::max(faults), 0.0);
    }

    void aHerdComesToRestAtTheEndOfAPath() {
        const Scenario scenario = scenarioWith("drawn-path", {{"herd.count", 60.0}});
        const FrameMeasures end = measuresOf(watchRun(scenario, 2000));
        VERIFY_AT_LEAST(end.cohesion, 2.5);
        VERIFY_AT_MOST(end.speed, scenario.traits().drivenSpeed / 2);
        VERIFY_AT_MOST(length(end.centroid - Vec2{88, 36}), 8);
    }

    void theDistanceToTheGoalIsThatOfTheRouteForAHerdOfAnySize() {
        // From the start to the gate's nearer post, and on to the point.
        const double route = length(Vec2{55, 49} - Vec2{30, 50}) + length(Vec2{70, 60} - Vec2{55, 49});
        for (const double count : {1.0, 60.0, 200.0}) {
            const Scenario scenario = scenarioWith("farm", {{"herd.count", count},
                                                            {"herd.start", Pair{30, 50}},
                                                            {"goal.kind", "point"},
                                                            {"goal.position", Pair{70, 60}}});
            VERIFY_NEAR(Simulation(scenario).goalDistance(), route, 2);
        }
    }

    void aFailureNamesItsCause() {
        QCOMPARE(failureOf({{"herd.positions", Rows{{20, 50}, {22, 50}, {20, 52}, {22, 52}}}}), Failure::outOfTime);
        QCOMPARE(failureOf({{"herd.positions", Rows{{20, 50}, {22, 50}, {20, 52}, {40, 52}}}}), Failure::split);
        QCOMPARE(failureOf({{"herd.positions", Rows{{53, 10}, {53, 12}, {53, 14}, {53, 16}}}}), Failure::stuck);
        QCOMPARE(failureOf({{"herd.positions", Rows{{53, 10}, {53, 12}, {53, 14}, {57, 14}}}}), Failure::split);
        QCOMPARE(runOf(scenarioWith("farm", {{"herd.count", 12.0}, {"run.steps", 1500.0}, {"field.gate_width", 0.2}}))
                     .outcome.failure,
                 Failure::stuck);
        QCOMPARE(runOf(scenarioWith("gate")).outcome.failure, Failure::none);
    }

    void aRunEndsAtItsDurationWhateverItsSteps() {
        for (const char* model : {"pasture", "strombom"})
            VERIFY_NEAR(runOf(scenarioWith("gate", {{"herd.model", model}, {"run.duration", 7.0}})).outcome.time, 7,
                        1e-9);
    }
};

const bool drivesTest = enrol<DrivesTest>();

} // namespace drover::test

#include "drives_test.moc"
