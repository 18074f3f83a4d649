#include "core/base/parallel.h"
#include "core/dogs/strategy_registry.h"
#include "core/herds/herd_registry.h"
#include "core/sim/scenario_checks.h"
#include "core/space/voronoi.h"
#include "tests/support/herds.h"
#include "tests/support/runs.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

namespace drover::test {

class FieldTest : public QObject {
    Q_OBJECT

    static std::vector<Assignment> clutter() {
        return {{"field.width", 40.0},
                {"field.height", 30.0},
                {"field.obstacles", Rows{{14, 14, 2}, {4, 20, 10, 20, 7, 22, 10, 26, 4, 26}}},
                {"field.fences", Rows{{20, 0, 20, 30}, {8, 4, 16, 5, 8, 6}}},
                {"field.pens", Rows{{28, 10, 38, 20}}},
                {"field.gates", Rows{{20, 15, 5}, {28, 15, 4}}}};
    }

    /// By brute force, and without the field's own notion of what blocks a step.
    static bool isLegal(const Field& field, Vec2 from, Vec2 to) {
        if (!isFinite(to) || !field.isWithinWalls(to) || field.layout().isInObstacle(to)) return false;
        const Vec2 step = field.offset(from, to);
        return std::ranges::none_of(field.layout().barriers(), [&](const Barrier& barrier) {
            return barrier.spine.distanceTo(Segment{from, from + step}) <= barrier.radius ||
                   barrier.spine.distanceTo(Segment{to - step, to}) <= barrier.radius;
        });
    }

    /// The state hash after a few steps, or a fault.
    static std::string checkedRun(const Scenario& scenario, int steps) {
        Simulation simulation(scenario);
        simulation.handle({.way = {1, 0.3}, .running = true});
        for (Snapshot before = simulation.snapshot(); simulation.steps() < steps;) {
            simulation.step();
            const Snapshot now = simulation.snapshot();
            for (std::size_t i = 0; i < now.herd.size(); ++i)
                if (!isLegal(simulation.field(), before.herd[i].position, now.herd[i].position) ||
                    !std::isfinite(now.herd[i].bearing + now.herd[i].fear))
                    return "fault: a sheep";
            for (std::size_t d = 0; d < now.dogs.size(); ++d)
                if (!isLegal(simulation.field(), before.dogs[d].position, now.dogs[d].position) ||
                    !isFinite(now.dogs[d].target))
                    return "fault: a dog";
            before = now;
        }
        return simulation.stateHash();
    }

    static void checkCombination(const std::string& model, const std::string& strategy, const char* boundary,
                                 const char* goal) {
        Scenario scenario = scenarioWith("pasture", clutter());
        scenario.assign({{"herd.model", model},
                         {"dogs.strategy", strategy},
                         {"field.boundary", boundary},
                         {"goal.kind", goal},
                         {"dogs.count", 3.0},
                         {"goal.path", Rows{{16, 10}, {18, 15}, {25, 15}}},
                         {"goal.position", Pair{25, 25}},
                         {"herd.start", Pair{17, 10}},
                         {"dogs.start", Pair{11, 9}},
                         {"law.input_intercept", 30.0},
                         {"law.input_slope", -3.0}});
        const std::string name = fmt::format("{} × {} × {} × {}: ", model, strategy, boundary, goal);
        for (const double count : {0.0, 1.0, 12.0}) {
            scenario.assign({{"herd.count", count}, {"herd.start_radius", 0.0}});
            const std::string hash = checkedRun(scenario, 40);
            QVERIFY2(!hash.starts_with("fault"), (name + hash).c_str());
        }
        // Enough animals for the work to be shared between threads.
        scenario.assign({{"herd.count", 300.0}, {"herd.start_radius", 12.0}});
        setThreadLimit(1);
        const std::string alone = checkedRun(scenario, 3);
        setThreadLimit(2);
        QVERIFY2(!alone.starts_with("fault") && checkedRun(scenario, 3) == alone, (name + alone).c_str());
    }

    static QString refusalOf(const std::vector<Assignment>& assignments) {
        return messageOf([&] { checkScenario(scenarioWith("gate", assignments)); });
    }

private Q_SLOTS:
    void everyModelWorksWithEveryStrategyAndBoundary() {
        constexpr std::array goals{"none", "direction", "point", "pen", "path"};
        std::size_t turn = 0;
        for (const HerdModelEntry& model : herdModels())
            for (const StrategyEntry& strategy : strategies())
                for (const char* boundary : {"walls", "open", "periodic"})
                    checkCombination(model.name, strategy.name, boundary, goals[turn++ % goals.size()]);
    }

    void nothingPassesABarrierAtAnySpeed() {
        for (const char* boundary : {"walls", "open", "periodic"}) {
            Scenario scenario = scenarioWith("pasture", clutter());
            scenario.set("field.boundary", boundary);
            const Field field(scenario.read<FieldSettings>());
            Random random(movedSeed(1), 0, 0, Purpose::placement);
            int moved = 0;
            for (int walk = 0; walk < 300; ++walk) {
                Vec2 at{15, 9};
                const Vec2 bias = random.unitVector(); // presses it into corners
                for (int step = 0; step < 100; ++step) {
                    const Vec2 to = field.move(at, std::pow(10.0, random.uniform(-4, step < 90 ? 1 : 5)) *
                                                       (bias + random.unitVector()));
                    QVERIFY(isLegal(field, at, to));
                    moved += std::exchange(at, to) != to ? 1 : 0;
                }
            }
            VERIFY_AT_LEAST(moved, 25'001);
        }
    }

    void aRouteGoesThroughTheGate() {
        const Field field(scenarioWith("gate").read<FieldSettings>());
        const Routes routes(field, 0.5);
        const Routes::Destination corner = routes.to(field, {{60, 5}});
        Vec2 at{50, 5};
        double walked = 0;
        for (; length(at - Vec2{60, 5}) > 0.3 && walked < 200; walked += 0.25)
            at = field.move(at, 0.25 * unit(routes.from(field, at, corner).offset));
        VERIFY_WITHIN(walked, 2 * std::hypot(5, 33) - 0.5, 2 * std::hypot(5, 33) + 3);
    }

    void anImpossibleScenarioGetsAMessage() {
        VERIFY_CONTAINS(refusalOf({{"field.gates", Rows{{55, 42, 8}}}}), "no way from the herd at [18, 28] into a pen");
        VERIFY_CONTAINS(refusalOf({{"field.gates", Rows{{78, 45, 8}}}}), "no way");
        VERIFY_CONTAINS(refusalOf({{"herd.start", Pair{34, 22}}}),
                        "herd.start is [34, 22], which is inside an obstacle");
        VERIFY_CONTAINS(refusalOf({{"dogs.positions", Rows{{55, 3}}}}),
                        "Entry 1 of dogs.positions is [55, 3], which is on a fence");
        VERIFY_CONTAINS(refusalOf({{"herd.positions", Rows{{5, 65}}}, {"field.fences", Rows{{0, 60, 10, 60, 10, 70}}}}),
                        "no way from the herd at [5, 65]");
        VERIFY_CONTAINS(messageOf([] { scenarioWith("vicsek", {{"herd.fear_memory", 2.0}}); }),
                        "belongs to the model pasture");
        VERIFY_CONTAINS(refusalOf({{"field.pens", Rows{}}}), "has no pen");
        VERIFY_CONTAINS(refusalOf({{"field.fences", Rows{{1, 2, 3}}}}), "Entry 1 of field.fences is \"[1, 2, 3]\"");
        VERIFY_CONTAINS(refusalOf({{"goal.kind", "path"}}), "two or more different points");
        VERIFY_CONTAINS(refusalOf({{"goal.kind", "path"}, {"goal.path", Rows{{20, 5}, {70, 5}}}}), "runs into a fence");
        VERIFY_CONTAINS(refusalOf({{"field.fences", Rows(500, {1, 1, 2, 2})}}), "limit is 400");
        QCOMPARE(refusalOf({{"field.gates", Rows{{55, 42, 0.5}, {78, 45, 0.5}}}}), "");
    }

    /// Two points are Voronoi neighbours if they lie on a circle, with a third, that holds no other.
    void voronoiNeighboursAreThoseOfEmptyCircles() {
        Random random(3, 0, 0, Purpose::placement);
        std::vector<Vec2> points(25);
        for (Vec2& point : points) point = random.normalPair();
        std::vector<std::uint32_t> ids(points.size());
        std::iota(ids.begin(), ids.end(), 0);
        NeighbourSearch search;
        search.rebuild(points, ids);
        const auto shells = voronoiNeighbours(search);
        for (std::size_t a = 0; a < points.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                const Vec2 from = search.position(a);
                const Vec2 u = search.position(b) - from;
                const bool touch = std::ranges::any_of(points, [&](Vec2 third) {
                    const Vec2 v = third - from;
                    const Vec2 centre = leftOf(lengthSquared(v) * u - lengthSquared(u) * v) / (2 * cross(u, v));
                    return isFinite(centre) && std::ranges::all_of(points, [&](Vec2 p) {
                               return length(p - from - centre) > length(centre) - 1e-9;
                           });
                });
                QCOMPARE(std::ranges::count(shells[a], b, &Neighbour::slot), touch ? 1 : 0);
            }
        }
    }

    void aRandomNeighbourIsAnyWithinReachAlike() {
        Random random(movedSeed(4), 0, 0, Purpose::placement);
        std::vector<Vec2> points(300);
        for (Vec2& point : points) point = {random.uniform(0, 20), random.uniform(0, 20)};
        std::vector<std::uint32_t> ids(points.size());
        std::iota(ids.begin(), ids.end(), 0);
        NeighbourSearch search;
        search.rebuild(points, ids, {20, 20});
        std::map<std::uint32_t, double> draws;
        search.forEachWithin(0, 3, [&](const Neighbour& other) { draws[other.slot] = 0; });
        const std::size_t count = draws.size();
        for (std::size_t i = 0; i < 4000 * count; ++i)
            if (const auto other = search.anyWithin(0, 3, random)) ++draws[other->slot];
        QCOMPARE(draws.size(), count);
        for (const auto& [slot, times] : draws) VERIFY_RELATIVE(times, 4000.0, 0.13);
    }
};

const bool fieldTest = enrol<FieldTest>();

} // namespace drover::test

#include "field_test.moc"
