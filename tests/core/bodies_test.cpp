#include "core/base/parallel.h"
#include "core/herds/herd_registry.h"
#include "core/sim/scenario_checks.h"
#include "tests/support/herds.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

namespace drover::test {

class BodiesTest : public QObject {
    Q_OBJECT

    static constexpr double fence = 20;

    /// Thirty animals of 1 × 0.4 m, which a path draws through one gate.
    static Scenario atAGate(const std::string& model, double gate) {
        Scenario scenario = scenarioWith("pasture", {{"herd.model", model},
                                                     {"herd.count", 30.0},
                                                     {"herd.bodies", true},
                                                     {"herd.start", Pair{14, 10}},
                                                     {"herd.start_radius", 4.0},
                                                     {"dogs.count", 0.0},
                                                     {"field.width", 300.0},
                                                     {"field.height", 20.0},
                                                     {"field.fences", Rows{{fence, -1, fence, 21}}},
                                                     {"field.gates", Rows{{fence, 10, 5}}},
                                                     {"field.gate_width", gate},
                                                     {"goal.kind", "path"},
                                                     {"goal.radius", 1.0},
                                                     {"goal.pull", 5.0},
                                                     {"goal.path", Rows{{5, 10}, {295, 10}}}});
        if (model == "pasture") scenario.set("herd.fence_distance", 0.1);
        return scenario;
    }

    static double throughIn(const Snapshot& moment) {
        return static_cast<double>(
            std::ranges::count_if(moment.herd, [](const auto& one) { return one.position.x > fence; }));
    }

    /// By brute force: for each animal, how near its spine comes to another's, in widths.
    static std::vector<double> roomIn(const Snapshot& moment) {
        const auto spineOf = [&](const Snapshot::Sheep& one) {
            const Vec2 half = (moment.bodySize.x - moment.bodySize.y) / 2 * direction(one.bearing);
            return Segment{one.position - half, one.position + half};
        };
        return valuesOf(moment.herd, [&](const Snapshot::Sheep& one) {
            double least = infinity;
            for (const Snapshot::Sheep& other : moment.herd)
                if (&other != &one) least = std::min(least, spineOf(one).distanceTo(spineOf(other)));
            return least / moment.bodySize.y;
        });
    }

private Q_SLOTS:
    void aStepFromTooNearAFenceEndsAndNeverGoesDeeper() {
        const Field narrowed =
            Field({.width = 10, .height = 10, .fences = {{{{5, 0}, {5, 5}, {0, 5.5}}}}}).narrowedBy(0.5);
        Random random(1, 0, 0, Purpose::placement);
        for (int i = 0; i < 2000; ++i) {
            const Vec2 from{random.uniform(4, 4.99), random.uniform(4, 4.99)};
            const Vec2 to = narrowed.move(from, random.uniform() * random.unitVector());
            QVERIFY(to.x < 5 && to.y < 5.5 - to.x / 10);
        }
    }

    void underAnyModelNoneOverlapsAndNonePassesAGapNarrowerThanItself() {
        for (const HerdModelEntry& model : herdModels()) {
            std::vector<double> room;
            double through = 0;
            watchRun(atAGate(model.name, 0.38), 400, 10, [&](const Snapshot& moment) {
                through += throughIn(moment);
                std::ranges::copy(roomIn(moment), std::back_inserter(room));
            });
            qInfo("%s: one in twenty has under %.2f widths", model.name.c_str(), quantile(room, 0.05));
            QCOMPARE(through, 0);
            VERIFY_AT_LEAST(quantile(room, 0.05), 0.8);
        }
        Scenario points = atAGate("pasture", 0.38);
        points.set("herd.bodies", false);
        VERIFY_AT_LEAST(throughIn(watchRun(points, 400)), 20);
    }

    void flowGrowsWithTheGateAndNothingJams() {
        double before = 300;
        for (const double gate : {0.5, 0.9, 1.8, 3.6}) {
            const double time = meanOf(overSeeds(6, [&](std::int64_t seed) {
                Simulation simulation(withSeed(atAGate("pasture", gate), seed));
                while (throughIn(simulation.snapshot()) < 30 && simulation.steps() < 3000) simulation.step();
                return simulation.steps() < 3000 ? simulation.time() : infinity;
            }));
            qInfo("a gate of %.1f m takes %.1f s", gate, time);
            VERIFY_WITHIN(time, 1, 0.95 * before);
            before = time;
        }
    }

    void aPackedHerdAtRestStaysStill() {
        const Scenario resting = scenarioWith("strombom-2014", {{"herd.bodies", true},
                                                                {"herd.graze_chance", 0.0},
                                                                {"herd.personal_space", 0.1},
                                                                {"herd.start_radius", 0.0},
                                                                {"dogs.count", 0.0}});
        const Snapshot first = watchRun(resting, 0);
        const Snapshot last = watchRun(resting, 200);
        VERIFY_AT_LEAST(quantile(roomIn(first), 0), 0.95);
        for (std::size_t i = 0; i < first.herd.size(); ++i)
            QVERIFY(first.herd[i].position == last.herd[i].position &&
                    std::abs(first.herd[i].bearing - last.herd[i].bearing) < 1e-5);
    }

    void theStateIsTheSameAtAnyThreadCount() {
        const Scenario crowd = scenarioWith(
            "pasture",
            {{"herd.bodies", true}, {"herd.count", 3000.0}, {"herd.start_radius", 10.0}, {"run.steps", 15.0}});
        const std::string onAll = runOf(crowd).stateHash;
        setThreadLimit(1);
        const std::string onOne = runOf(crowd).stateHash;
        setThreadLimit(0);
        QCOMPARE(onOne, onAll);
    }

    void tracksCarryTheAxisOfBodiesOnly() {
        const Tracks tracks = runOf(scenarioWith("farm", {{"run.steps", 300.0}})).tracks;
        const Frame& last = tracks.frames.back();
        std::vector<double> turns;
        for (std::size_t row = last.begin; row < last.herdEnd; ++row) {
            QVERIFY(tracks.body[row].length == 1 && tracks.body[row].width == 0.4);
            turns.push_back(std::abs(
                std::remainder(tracks.body[row].bearing - toDegrees(angleBetween({1, 0}, tracks.velocity[row])), 180)));
        }
        VERIFY_AT_MOST(median(turns), 20);
        VERIFY_CONTAINS(csvOf(tracks), ",axis,length,width");
        QVERIFY(runOf(scenarioWith("gate", {{"run.steps", 3.0}})).tracks.body.empty());
    }

    void impossibleBodiesAndDogsAreRefused() {
        const auto refusal = [](const std::vector<Assignment>& changes) {
            return messageOf([&] { checkScenario(scenarioWith("farm", changes)); });
        };
        VERIFY_CONTAINS(refusal({{"herd.body_width", 2.0}}), "more than herd.body_length");
        VERIFY_CONTAINS(refusal({{"herd.count", 50'000.0}}), "have no room");
        const Assignment secondPen{"field.pens", Rows{{76, 12, 92, 28}, {2, 2, 8, 9}}};
        VERIFY_CONTAINS(refusal({secondPen}), "The dog at [5, 6] is shut in a pen");
        QCOMPARE(refusal({secondPen, {"dogs.start", Pair{84, 20}}}), "");
        QVERIFY(gatesTooNarrow(atAGate("pasture", 0.38)).size() == 1 &&
                gatesTooNarrow(atAGate("pasture", 0.5)).empty());
    }
};

const bool bodiesTest = enrol<BodiesTest>();

} // namespace drover::test

#include "bodies_test.moc"
