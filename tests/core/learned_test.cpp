#include "core/base/text.h"
#include "core/base/toml_file.h"
#include "core/dogs/strategy_registry.h"
#include "core/herds/herd_registry.h"
#include "core/sim/simulation.h"
#include "tests/support/herds.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

#include <QTest>

namespace drover::test {

class LearnedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void twoHundredStayTogetherForTenMinutes_data() {
        QTest::addColumn<int>("dogs");
        QTest::newRow("driven") << 1;
        QTest::newRow("alone") << 0;
    }

    void twoHundredStayTogetherForTenMinutes() {
        QFETCH(const int, dogs);
        const Scenario scenario = scenarioWith("learned-flock", {{"herd.count", 200.0},

                                                                 {"dogs.count", 1.0 * dogs},
                                                                 {"dogs.start", Pair{14, 17}}});
        Range cohesion = Range::none();
        double farthest = 0;
        double fastest = 0;
        std::vector<double> spacings;
        watchRun(scenario, 6000, 50, [&](const Snapshot& now) {
            const FrameMeasures measures = measuresOf(now);
            cohesion.include(measures.cohesion);
            spacings.push_back(median(valuesOf(now.herd, [&](const Snapshot::Sheep& one) {
                return std::ranges::min(valuesOf(now.herd, [&](const Snapshot::Sheep& other) {
                    return &one == &other ? infinity : length(other.position - one.position);
                }));
            })));
            fastest = std::max(fastest, measures.speed);
            for (const Snapshot::Sheep& sheep : now.herd)
                farthest = std::max(farthest, length(sheep.position - measures.centroid));
        });
        qInfo("cohesion %.1f to %.1f m, the farthest %.1f m, mean speed at most %.1f m/s", cohesion.low, cohesion.high,
              farthest, fastest);
        // As dense as the 14 real ones, their cohesion would be 4.5 m.
        VERIFY_WITHIN(cohesion.low, 2, 9);
        VERIFY_WITHIN(cohesion.high, 2, 9);
        VERIFY_AT_MOST(farthest, 30);
        VERIFY_RELATIVE(spacings.front(), 0.5, 0.2); // the real ones are a median of 0.5 m apart
        VERIFY_RELATIVE(median(spacings), 0.5, 0.4);
        VERIFY_AT_MOST(fastest, 4.5);
    }

    void theLearnedDogAndHerdWorkWithOthersAndWithEveryGoal() {
        const auto wins = [](const char* name, const std::vector<Assignment>& changes) {
            const int won = successes(scenarioWith(name, changes), 10);
            qInfo("%s, %s: %d of 10", name, changes.empty() ? "" : plainText(changes.back().value).c_str(), won);
            return won;
        };
        VERIFY_AT_LEAST(wins("learned-flock", {}), 8);
        VERIFY_AT_LEAST(wins("learned-flock", {{"goal.kind", "direction"}}), 8);
        VERIFY_AT_LEAST(wins("learned-flock", {{"dogs.count", 3.0}}), 7);
        VERIFY_AT_LEAST(wins("learned-flock", {{"dogs.strategy", "straight"}}), 7);
        VERIFY_AT_LEAST(wins("learned-flock", {{"dogs.strategy", "collect-drive"}}), 7);
        VERIFY_AT_LEAST(wins("learned-flock", {{"dogs.strategy", "learned"}, {"herd.model", "pasture"}}), 7);
        // In about one run in five, these sheep and the network dog circle the goal together.
        VERIFY_AT_LEAST(successes(scenarioWith("learned-flock", {{"herd.model", "pasture"}}), 60), 36);
        VERIFY_AT_LEAST(wins("learned-flock", {{"herd.count", 200.0}, {"dogs.start", Pair{14, 17}}}), 7);
        VERIFY_AT_LEAST(wins("gate", {{"herd.count", 14.0}, {"herd.model", "network"}, {"dogs.strategy", "network"}}),
                        5);
        VERIFY_AT_LEAST(wins("gate", {{"herd.count", 60.0}, {"herd.model", "network"}}), 7);
        VERIFY_AT_LEAST(wins("farm", {{"herd.count", 30.0}, {"dogs.strategy", "straight"}, {"herd.model", "network"}}),
                        6);
        VERIFY_AT_LEAST(wins("drawn-path", {{"herd.count", 14.0}, {"herd.model", "network"}}), 7);
        VERIFY_AT_LEAST(wins("gate", {{"herd.count", 14.0}, {"herd.model", "learned"}, {"dogs.strategy", "learned"}}),
                        5);
        VERIFY_AT_LEAST(wins("drawn-path", {{"herd.count", 14.0}, {"herd.model", "learned"}}), 7);
        VERIFY_AT_LEAST(wins("sheepdog", {}), 8);
    }

    void everyPairOfModelAndStrategyStaysFinite() {
        for (const HerdModelEntry& model : herdModels()) {
            for (const StrategyEntry& strategy : strategies()) {
                if (!isAmong(model.name, "learned network") && !isAmong(strategy.name, "learned network")) continue;
                for (const char* boundary : {"walls", "periodic"}) {
                    const Snapshot end = watchRun(scenarioWith("sheepdog", {{"herd.model", model.name},
                                                                            {"dogs.strategy", strategy.name},
                                                                            {"herd.count", 9.0},
                                                                            {"field.boundary", boundary}}),
                                                  150);
                    QVERIFY2(isFinite(measuresOf(end).centroid + end.dogs[0].position),
                             (model.name + " " + strategy.name).c_str());
                }
            }
        }
    }

    void noDogOfAnyStrategyPassesItsLimits() {
        for (const StrategyEntry& strategy : strategies()) {
            Vec2 last;
            auto [speed, acceleration, turn] = std::array<double, 3>();
            // Open, as a wall stops a dog at once.
            watchRun(scenarioWith("sheepdog", {{"dogs.strategy", strategy.name},
                                               {"dogs.top_speed", 3.0},
                                               {"dogs.top_turn", 120.0},
                                               {"field.boundary", "open"},
                                               {"herd.count", 15.0}}),
                     400, 1, [&](const Snapshot& now) {
                         const Vec2 velocity = now.dogs[0].velocity;
                         speed = std::max(speed, length(velocity));
                         acceleration = std::max(acceleration, length(velocity - last) / 0.1);
                         if (std::min(length(last), length(velocity)) > 0.2)
                             turn = std::max(turn, toDegrees(std::abs(angleBetween(last, velocity))) / 0.1);
                         last = velocity;
                     });
            QVERIFY2(speed < 3.001 && acceleration < 6.01 && turn < 120.5, strategy.name.c_str());
            QVERIFY(speed > 1 || strategy.playedByHand || strategy.followsRecording);
        }
    }

    void aListOfTheWrongLengthIsRefused() {
        VERIFY_CONTAINS(
            messageOf([] {
                runOf(scenarioWith("learned-flock", {{"herd.model", "learned"}, {"herd.alignment_curve", "1, 2"}}));
            }),
            "herd.alignment_curve has 2 numbers, but needs 3");
        VERIFY_CONTAINS(messageOf([] { runOf(scenarioWith("learned-flock", {{"herd.weights", "1, 2"}})); }),
                        "herd.weights has 2 numbers, but this network needs");
    }
};

const bool learnedTest = enrol<LearnedTest>();

} // namespace drover::test

#include "learned_test.moc"
