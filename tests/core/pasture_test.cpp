#include "core/base/parallel.h"
#include "core/sim/run.h"
#include "tests/support/herds.h"
#include "tests/support/runs.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

namespace drover::test {

class PastureTest : public QObject {
    Q_OBJECT

    static Scenario pasture(const std::vector<Assignment>& assignments) { return scenarioWith("pasture", assignments); }

    static Snapshot after(const Scenario& scenario, int steps) {
        Simulation simulation(scenario);
        while (simulation.steps() < steps) simulation.step();
        return simulation.snapshot();
    }

private Q_SLOTS:
    /// A calibration often puts most of the speed into dog_pace, and dogs that go by flee_speed never get round.
    void sheepThatKeepPaceWithTheDogCanBeHerded() {
        const auto wins = [](const char* strategy, int runs) {
            return successes(pasture({{"herd.flee_speed", 0.5},
                                      {"herd.dog_pace", 1.0},
                                      {"herd.dog_course", 8.0},
                                      {"herd.speed_time", 5.0},
                                      {"run.steps", 1000.0},
                                      {"dogs.strategy", strategy}}),
                             runs);
        };
        for (const char* strategy : {"straight", "collect-drive"}) VERIFY_AT_LEAST(wins(strategy, 4), 4);
        const int farthest = wins("farthest", 60);
        VERIFY_AT_LEAST(farthest, 30);
        QEXPECT_FAIL("", "A dog that goes for the farthest sheep never finishes about one such drive in five",
                     Continue);
        VERIFY_AT_LEAST(farthest, 60);
    }

    void theRunIsTheSameAtAnyThreadCount() {
        Scenario scenario = pasture(
            {{"herd.count", 1500.0}, {"run.steps", 25.0}, {"law.input_intercept", 30.0}, {"law.input_slope", -5.0}});
        setThreadLimit(1);
        const std::string alone = runOf(scenario).stateHash;
        for (const int threads : {2, 7, 0}) {
            setThreadLimit(threads);
            QCOMPARE(runOf(scenario).stateHash, alone);
        }
        scenario.set("run.seed", 2.0);
        QVERIFY(runOf(scenario).stateHash != alone);
    }

    void leftAloneItGrazesAndKeepsOffTheWalls() {
        const Tracks tracks = runOf(pasture({{"dogs.count", 0.0},
                                             {"goal.kind", "none"},
                                             {"field.width", 35.0},
                                             {"field.height", 35.0},
                                             {"herd.count", 30.0},
                                             {"herd.start", Pair{17, 17}},
                                             {"run.steps", 6000.0},
                                             {"run.record_every", 10.0}}))
                                  .tracks;
        const Analysis analysis = analysisOf(tracks);
        VERIFY_WITHIN(analysis.group.summaryOf("speed").mean, 0.03, 0.2);
        VERIFY_WITHIN(analysis.group.summaryOf("nearest_neighbour").median, 1.2, 3.5);
        for (const Vec2 at : tracks.position) VERIFY_WITHIN(std::min({at.x, at.y, 35 - at.x, 35 - at.y}), 0.5, 35);
    }

    void aDogBringsAnyHerdToTheGoal() {
        for (const double count : {10.0, 60.0, 300.0})
            for (const double seed : {1.0, 2.0, 3.0})
                QCOMPARE(runOf(pasture({{"herd.count", count}, {"run.seed", seed}, {"run.record_every", 0.0}}))
                             .outcome.success,
                         true);
    }

    void tenThousandKeepTheirSpacing() {
        const Tracks tracks =
            runOf(pasture({{"herd.count", 10'000.0}, {"run.steps", 200.0}, {"run.record_every", 100.0}})).tracks;
        QVERIFY(std::ranges::all_of(tracks.position, isFinite));
        VERIFY_WITHIN(analysisOf(tracks).group.frames.back().nearestNeighbour, 0.5, 2.5);
    }

    void oddHerdsStayFinite() {
        for (const char* boundary : {"walls", "open", "periodic"}) {
            for (const double count : {0.0, 1.0, 2.0, 20.0}) {
                const Snapshot end = after(pasture({{"field.boundary", boundary},
                                                    {"herd.count", count},
                                                    {"herd.start_radius", 0.0},
                                                    {"law.input_intercept", 40.0},
                                                    {"law.input_slope", 5.0}}),
                                           200);
                for (const auto& sheep : end.herd) QVERIFY(isFinite(sheep.position) && isFinite(sheep.velocity));
                QVERIFY(isFinite(end.dogs[0].position));
                if (count > 1) QVERIFY(end.herd[0].position != end.herd[1].position);
            }
        }
    }

    void resultsSurviveHalvingTheTimeStep() {
        const auto measured = [](double dt) {
            Scenario scenario = pasture({{"herd.time_step", dt},
                                         {"run.record_every", 0.2 / dt},
                                         {"run.steps", 300 / dt},
                                         {"law.input_intercept", 20.0}});
            Recorder recorder = recorderFor(scenario);
            Progress progress;
            for (int seed = 1; seed <= 8; ++seed) {
                scenario.set("run.seed", movedSeed(seed));
                runScenario(scenario, recorder, std::to_string(seed), progress);
            }
            return analysisOf(std::move(recorder).finish());
        };
        const Analysis whole = measured(0.1);
        const Analysis half = measured(0.05);
        for (const char* name : {"cohesion", "polarization", "speed", "nearest_neighbour"})
            VERIFY_RELATIVE(half.group.summaryOf(name).mean, whole.group.summaryOf(name).mean, 0.05);
        VERIFY_NEAR(half.law->line.at(1), whole.law->line.at(1), 2);
    }

    void aRecordedVelocityIsTheLastStep() {
        const Tracks tracks = runOf(pasture({{"run.steps", 40.0}, {"law.input_intercept", 30.0}})).tracks;
        const std::size_t perFrame = tracks.frames[0].end;
        for (std::size_t row = perFrame; row < tracks.position.size(); ++row)
            VERIFY_WITHIN(length((tracks.position[row] - tracks.position[row - perFrame]) / 0.1 - tracks.velocity[row]),
                          0, 1e-4);
    }

    void theWanderHasTheSpreadOfItsInput() {
        const Snapshot end = after(pasture({{"herd.count", 10'000.0}, {"law.input_intercept", 25.0}}), 20);
        AngleSums turns;
        for (const auto& sheep : end.herd)
            turns += AngleSums::of(angleBetween(direction(sheep.bearing), sheep.velocity));
        VERIFY_NEAR(turns.spread(), 25.0, 1);
    }

    void anImpossibleRunIsRefused() {
        VERIFY_CONTAINS(messageOf([] { runOf(pasture({{"herd.start", Pair{500, 5}}})); }), "herd.start is [500, 5]");
        VERIFY_CONTAINS(messageOf([] { runOf(pasture({{"run.steps", 1e9}, {"run.record_every", 1.0}})); }), "limit");
    }
};

const bool pastureTest = enrol<PastureTest>();

} // namespace drover::test

#include "pasture_test.moc"
