#include "tests/support/herds.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

namespace drover::test {

class LookAheadTest : public QObject {
    Q_OBJECT

    static double pennedShare(const Scenario& scenario) {
        return meanOf(overSeeds(8, [&](std::int64_t seed) {
            return runOf(withSeed(scenario, seed)).outcome.success.value_or(false) ? 1.0 : 0.0;
        }));
    }

    /// Like fitted sheep, they turn slowly, run when the dog runs, and follow its course.
    static Scenario wilfulFlock() {
        return scenarioWith("farm", {{"herd.count", 40.0},
                                     {"run.record_every", 0.0},
                                     {"herd.turn_rate", 0.6},
                                     {"herd.flee_speed", 0.6},
                                     {"herd.dog_pace", 0.9},
                                     {"herd.dog_course", 8.0}});
    }

private Q_SLOTS:
    void itPensAFlockThatKeepsPaceWithTheDog() { VERIFY_AT_LEAST(pennedShare(wilfulFlock()), 0.75); }

    void itFetchesAFewThatAreStrandedBehindAFence() {
        Scenario split = wilfulFlock();
        split.assign(
            {{"herd.start", Pair{66, 15}}, {"herd.positions", Rows{{53, 14}, {53, 16}}}, {"dogs.start", Pair{66, 3}}});
        VERIFY_AT_LEAST(pennedShare(split), 0.75);
    }

    void itPensTheLearnedEwesWithTheSameSettings() {
        VERIFY_AT_LEAST(pennedShare(scenarioWith("farm", {{"herd.model", "network"}, {"herd.bodies", false}})), 0.75);
    }

    /// As those of a calibration do, these fear a dog only near by, so that most of the flock does not feel it.
    void itPensAFlockThatIsWiderThanTheGateAndThanItsFear() {
        const Scenario wide = scenarioWith("farm", {{"herd.count", 150.0},
                                                    {"dogs.count", 3.0},
                                                    {"herd.dog_range", 6.0},
                                                    {"herd.turn_rate", 0.4},
                                                    {"herd.copy", 0.8},
                                                    {"herd.dog_pace", 0.8},
                                                    {"herd.dog_course", 6.0}});
        VERIFY_AT_LEAST(pennedShare(wide), 0.6);
    }

    void itReachesTheGoalOfTheBuiltInScenarios() {
        for (const char* name : {"pasture", "sheepdog", "learned-flock", "filmed-flock", "gate", "farm", "drive-north",
                                 "follow-the-runner", "strombom-2014"})
            QVERIFY2(successes(scenarioWith(name, {{"dogs.strategy", "look-ahead"}}), 4) >= 3, name);
    }

    void itWaitsWithoutAGoal() {
        const Scenario idle = scenarioWith("farm", {{"goal.kind", "none"}});
        QVERIFY(watchRun(idle, 50).dogs[0].position == watchRun(idle, 0).dogs[0].position);
    }
};

const bool lookAheadTest = enrol<LookAheadTest>();

} // namespace drover::test

#include "look_ahead_test.moc"
