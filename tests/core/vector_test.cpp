#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/vector_width.h"
#include "tests/support/herds.h"
#include "tests/support/lane_probe.h"
#include "tests/support/suite.h"

#include <Random123/threefry.h>

#include <QTest>
#include <numeric>
#include <set>

namespace drover::test {

class VectorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() {
        setLaneLimit(0);
        setThreadLimit(0);
    }

    void functionsMatchTheLibrary() {
        Random random(1, 0, 0, Purpose::placement);
        for (int trial = 0; trial < 2000; ++trial) {
            const double a = static_cast<float>(random.uniform(-15, 15));
            const double b = static_cast<float>(std::exp(random.uniform(-12, 2)));
            const auto [power, logarithm, cosine, sine, angle] = laneFunctions(a, b);
            VERIFY_RELATIVE(power, std::exp(a), 5e-7);
            VERIFY_NEAR(logarithm, std::log(b), 2e-6);
            VERIFY_WITHIN(length(Vec2{cosine, sine} - direction(a)), 0, 1e-6);
            VERIFY_NEAR(angle, std::atan2(b - 1, a), 1e-6);
        }
    }

    void randomNumbersAreThreefry() {
        for (std::uint32_t id = 0; id < 50; ++id) {
            const auto known = r123::Threefry2x32()({{id, 0}}, {{12'345, 7 * id}});
            QVERIFY(laneUniforms({12'345, 7 * id}, id) ==
                    0x1p-23 * (Vec2{1.0 * (known[0] >> 9U), 1.0 * (known[1] >> 9U)} + Vec2{0.5, 0.5}));
        }
    }

    /// Coordinates are sixteenths, so that single precision is exact and ties are common.
    void theSearchMatchesAllPairsAtEveryWidth() {
        for (std::uint64_t seed = 0; seed < 90; ++seed) {
            setLaneLimit(std::array{1, 8, 16}[seed % 3]);
            Random random(seed, 0, 0, Purpose::placement);
            const Vec2 period = seed % 2 == 0 ? Vec2{} : Vec2{16, 8};
            const bool longRows = seed % 7 == 0;
            std::vector<Vec2> points(longRows ? 1500 : 15 + random.below(600));
            for (Vec2& point : points) {
                const double reach = seed % 5 == 0 && random.chance(0.9) ? 0.1 : 1;
                point =
                    Vec2{std::floor(256 * reach * random.uniform()), std::floor(128 * reach * random.uniform())} / 16;
                if (longRows) point.y = std::floor(point.y / 2) / 16;
                if (period == Vec2{} && random.chance(0.03)) point = 16 * point;
            }
            std::vector<std::uint32_t> ids(points.size());
            std::iota(ids.begin(), ids.end(), 0);
            NeighbourSearch search;
            search.rebuild(points, ids, period);
            const double radius = std::array{0.25, 1.0, 5.0, 30.0}[seed % 4];
            const std::size_t k = 1 + seed % 13;
            const std::vector<Vec2> found = laneNeighbours(search, radius, k);
            for (std::size_t slot = 0; slot < points.size(); ++slot) {
                std::vector<double> squares = valuesOf(
                    points, [&](Vec2 other) { return lengthSquared(shortest(other - search.position(slot), period)); });
                std::ranges::sort(squares);
                QCOMPARE(found[slot].x,
                         static_cast<double>(std::ranges::upper_bound(squares, square(radius)) - squares.begin() - 1));
                VERIFY_RELATIVE(found[slot].y, squares[k], 1e-7);
            }
        }
    }

    void aRunIsTheSameAtAnyWidthAndThreadCount() {
        const std::vector<Assignment> law{
            {"law.input_intercept", 40.0}, {"law.input_slope", -8.0}, {"run.steps", 25.0}, {"run.record_every", 0.0}};
        for (Scenario scenario :
             {scenarioWith("pasture", {{"herd.count", 20'000.0}}), scenarioWith("gate"), scenarioWith("reef"),
              scenarioWith("drive-north"),
              scenarioWith("vicsek", {{"herd.count", 9000.0}, {"field.width", 27.3}, {"field.height", 25.1}})}) {
            scenario.assign(law);
            std::set<std::string> hashes;
            for (const auto& [lanes, threads] : {std::pair{0, 1}, {0, 3}, {8, 2}, {1, 2}}) {
                setLaneLimit(lanes);
                setThreadLimit(threads);
                hashes.insert(runOf(scenario).stateHash);
            }
            QVERIFY2(hashes.size() == 1, scenario.name.c_str());
        }
    }
};

const bool vectorTest = enrol<VectorTest>();

} // namespace drover::test

#include "vector_test.moc"
