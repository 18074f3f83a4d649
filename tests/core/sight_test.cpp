#include "core/base/statistics.h"
#include "core/dogs/response.h"
#include "core/dogs/strategy_registry.h"
#include "tests/support/herds.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

namespace drover::test {

/// What the dogs know of their herd.
class SightTest : public QObject {
    Q_OBJECT

    static std::vector<Scenario> withEachStrategy(const std::vector<Assignment>& settings = {}) {
        std::vector<Scenario> all;
        for (const StrategyEntry& strategy : strategies()) {
            if (!strategy.runsByItself()) continue;
            all.push_back(
                scenarioWith("farm", {{"dogs.strategy", strategy.name}, {"herd.count", 20.0}, {"dogs.count", 2.0}}));
            all.back().assign(settings);
        }
        return all;
    }

    static Vec2 dogAfter(Scenario scenario, int steps, const std::vector<Assignment>& settings = {}) {
        scenario.assign(settings);
        return watchRun(scenario, steps).dogs[0].position;
    }

    static Scenery sceneryOf(const View& world) {
        return {world.herd, world.dogs, world.field, world.seed, world.time()};
    }

    /// What an onlooker learns from two minutes of a drive.
    static Response responseSeenIn(const std::vector<Assignment>& settings) {
        Scenario scenario = scenarioWith("sheepdog", {{"dogs.strategy", "look-ahead"}, {"field.width", 400.0}});
        scenario.assign(settings);
        Simulation simulation(withSeed(scenario, 1));
        GroundMap map(simulation.field(), simulation.goal().settings(), 4, 4);
        const HerdEstimate estimate{0.8, 10, 1.2, 2.4};
        Eyesight eyes;
        DogMemory memory;
        ResponseEstimator estimator;
        for (; simulation.steps() < 1200; simulation.step()) {
            if (simulation.steps() % 8 != 0) continue;
            const View world = simulation.view();
            const DogView view{eyes.look(sceneryOf(world), {}, 1),
                               world.herd.size(),
                               estimate,
                               world.dogs,
                               world.field,
                               world.goal,
                               world.routes,
                               world.handling,
                               memory,
                               world.seed,
                               world.step,
                               world.dt,
                               1};
            estimator.observe(view, map, HerdSketch::of(view, map));
        }
        return estimator.response();
    }

private Q_SLOTS:
    void aNumberOfTheModelThatMovesNoAnimalMovesNoDog() {
        for (const Scenario& scenario : withEachStrategy({{"herd.dog_pace", 0.5}})) {
            QVERIFY(dogAfter(scenario, 300, {{"herd.dog_run", 1.0}}) ==
                    dogAfter(scenario, 300, {{"herd.dog_run", 15.0}}));
            // Nor can any number matter before the herd has had a step in which to show it.
            Scenario placed = scenario;
            placed.assign({{"herd.start_radius", 4.0}, {"herd.bodies", false}, {"dogs.count", 1.0}});
            placed.unset("dogs.top_acceleration");
            QVERIFY(
                dogAfter(placed, 1) ==
                dogAfter(placed, 1, {{"herd.personal_space", 3.0}, {"herd.dog_range", 5.0}, {"herd.flee_speed", 7.0}}));
        }
    }

    void aChangeOfSettingsKeepsTheDogsMemory() {
        for (const Scenario& scenario : withEachStrategy({{"dogs.sight_delay", 0.5}})) {
            Simulation plain(scenario);
            Simulation retuned(scenario);
            for (int step = 0; step < 300; ++step) {
                if (step % 7 == 0) retuned.retune(scenario);
                plain.step();
                retuned.step();
            }
            QVERIFY2(plain.stateHash() == retuned.stateHash(), scenario.strategy().name.c_str());
        }
    }

    void everyStrategyObeysEachLimitOfSight() {
        for (const Scenario& scenario : withEachStrategy()) {
            const Assignment near{"dogs.sight_range", 5.0};
            QVERIFY(dogAfter(scenario, 10, {near, {"herd.start", Pair{40, 50}}}) ==
                    dogAfter(scenario, 10, {near, {"herd.start", Pair{45, 10}}}));
            for (const Assignment& limit : {near, {"dogs.position_error", 1.0}, {"dogs.sight_delay", 2.0}})
                QVERIFY2(dogAfter(scenario, 200, {limit}) != dogAfter(scenario, 200), limit.key.c_str());
        }
    }

    void aSightingIsAsLateAndAsWrongAsItIsSetToBe() {
        Simulation simulation(scenarioWith("sheepdog", {{"herd.count", 200.0}}));
        Eyesight late;
        Eyesight blurred;
        std::vector<Snapshot> history;
        std::vector<double> errors;
        for (; simulation.steps() < 100; simulation.step()) {
            history.push_back(simulation.snapshot());
            const Sighting& then = late.look(sceneryOf(simulation.view()), {.delay = 1.5}, 1);
            const Snapshot& truth = history[std::max<std::size_t>(history.size(), 16) - 16];
            for (std::size_t i = 0; i < then.size(); ++i)
                QVERIFY(then.positions[i] == truth.herd[then.ids[i]].position);
            const Sighting& now = blurred.look(sceneryOf(simulation.view()), {.positionError = 0.4}, 1);
            for (std::size_t i = 0; i < now.size(); ++i)
                errors.push_back(square(now.positions[i].x - history.back().herd[now.ids[i]].position.x));
        }
        VERIFY_NEAR(std::sqrt(meanOf(errors)), 0.4, 0.03);
    }

    void aRobotFindsTheHerdAndPensIt() {
        const Scenario robot = scenarioWith("farm", {{"herd.count", 30.0},
                                                     {"dogs.count", 2.0},
                                                     {"dogs.start", Pair{5, 65}},
                                                     {"dogs.sight_range", 20.0},
                                                     {"dogs.position_error", 0.3},
                                                     {"dogs.sight_delay", 0.5}});
        VERIFY_AT_LEAST(successes(robot, 8), 6);
    }

    void aPlanningDogLearnsHowItsHerdAnswers() {
        const Response usual = responseSeenIn({});
        VERIFY_AT_MOST(responseSeenIn({{"herd.dog_range", 4.0}}).reach, usual.reach / 1.5);
        VERIFY_AT_MOST(responseSeenIn({{"herd.turn_rate", 0.2}}).turnRate, usual.turnRate / 1.5);
    }

    void whatTheDogsWereToldGoesWithTheModel() {
        Scenario scenario = scenarioWith("strombom-2014");
        QCOMPARE(scenario.read<Briefing>().personalSpace, 2.0);
        scenario.set("herd.model", "pasture");
        QVERIFY(!scenario.read<Briefing>().personalSpace);
    }
};

const bool sightTest = enrol<SightTest>();

} // namespace drover::test

#include "sight_test.moc"
