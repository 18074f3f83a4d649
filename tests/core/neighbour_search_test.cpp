#include "core/base/random.h"
#include "core/space/neighbour_search.h"
#include "tests/support/suite.h"

#include <numeric>

namespace drover::test {

class NeighbourSearchTest : public QObject {
    Q_OBJECT

    struct Cloud {
        std::vector<Vec2> points;
        std::vector<std::uint32_t> ids;
        Vec2 period;
    };

    /// By turns: even, on a lattice full of ties, packed with far strays, on one line, and on one spot.
    static Cloud cloudFor(std::uint64_t seed) {
        Random random(seed, 0, 0, Purpose::placement);
        Cloud cloud{.period = seed % 2 == 0 ? Vec2{} : Vec2{16, 8}};
        for (std::size_t i = 0, count = 1 + random.below(150); i < count; ++i) {
            const Vec2 even{random.uniform(0, 16), random.uniform(0, 8)};
            const Vec2 stray = cloud.period == Vec2{} && i % 9 == 0 ? 1e9 * random.normalPair() : 0.01 * even;
            const std::array kinds{even, Vec2{std::floor(even.x), std::floor(even.y)}, stray, Vec2{3, even.y},
                                   Vec2{1, 1}};
            cloud.points.push_back(kinds[seed % kinds.size()]);
            cloud.ids.push_back(static_cast<std::uint32_t>(i * 37 % 151));
        }
        return cloud;
    }

    /// Distance squared and id of every other point, nearest first.
    static std::vector<std::pair<double, std::uint32_t>> allPairs(const Cloud& cloud, std::size_t from) {
        std::vector<std::pair<double, std::uint32_t>> others;
        for (std::size_t i = 0; i < cloud.points.size(); ++i)
            if (i != from)
                others.emplace_back(lengthSquared(shortest(cloud.points[i] - cloud.points[from], cloud.period)),
                                    cloud.ids[i]);
        std::ranges::sort(others);
        return others;
    }

private Q_SLOTS:
    void nearestMatchesAllPairsWithTiesById() {
        for (std::uint64_t seed = 0; seed < 120; ++seed) {
            const Cloud cloud = cloudFor(seed);
            NeighbourSearch search;
            search.rebuild(cloud.points, cloud.ids, cloud.period);
            std::vector<Neighbour> found;
            for (std::size_t slot = 0; slot < search.size(); ++slot) {
                const auto expected = allPairs(cloud, search.order()[slot]);
                for (const std::size_t count : {1U, 5U, 13U, 70U, 200U}) {
                    search.nearest(slot, count, found);
                    QCOMPARE(found.size(), std::min(count, expected.size()));
                    for (std::size_t k = 0; k < found.size(); ++k)
                        QCOMPARE(std::pair(found[k].distanceSquared, search.id(found[k].slot)), expected[k]);
                }
            }
        }
    }

    /// A large herd is sorted by moving only what has left its row, unless it leaps.
    void aMovingCloudStaysExact() {
        for (const Vec2 period : {Vec2{}, Vec2{40, 30}}) {
            Random random(1, 0, 0, Purpose::placement);
            Cloud cloud{std::vector<Vec2>(5000), std::vector<std::uint32_t>(5000), period};
            std::iota(cloud.ids.begin(), cloud.ids.end(), 0);
            NeighbourSearch search;
            std::vector<float> x(cloud.ids.size());
            std::vector<float> y(x.size());
            std::vector<Neighbour> found;
            for (int step = 0; step < 45; ++step) {
                for (std::size_t i = 0; i < x.size(); ++i) {
                    const double stride = step % 40 == 0 || random.chance(0.002) ? 30 : 0.06;
                    const Vec2 from = step == 0 ? Vec2{} : search.position(i);
                    const Vec2 to = wrapped(Vec2{std::round(64 * (from.x + stride * random.normal())),
                                                 std::round(64 * (from.y + stride * random.normal()))} /
                                                64,
                                            period);
                    x[i] = static_cast<float>(to.x);
                    y[i] = static_cast<float>(to.y);
                    cloud.points[i] = to;
                }
                search.rebuild(x.data(), y.data(), cloud.ids, period);
                for (std::size_t slot = step; slot < x.size(); slot += 397) {
                    const auto expected = allPairs(cloud, search.order()[slot]);
                    search.nearest(slot, 9, found);
                    for (std::size_t k = 0; k < found.size(); ++k)
                        QCOMPARE(std::pair(found[k].distanceSquared, search.id(found[k].slot)), expected[k]);
                }
            }
        }
    }

    void radiusMatchesAllPairs() {
        for (std::uint64_t seed = 0; seed < 120; ++seed) {
            const Cloud cloud = cloudFor(seed);
            NeighbourSearch search;
            search.rebuild(cloud.points, cloud.ids, cloud.period);
            for (std::size_t slot = 0; slot < search.size(); ++slot) {
                for (const double radius : {0.02, 1.0, 2.5, 30.0}) {
                    auto expected = allPairs(cloud, search.order()[slot]);
                    std::erase_if(expected, [&](const auto& other) { return other.first >= radius * radius; });
                    decltype(expected) found;
                    search.forEachWithin(slot, radius, [&](const Neighbour& other) {
                        found.emplace_back(other.distanceSquared, search.id(other.slot));
                    });
                    std::ranges::sort(found);
                    QCOMPARE(found, expected);
                }
            }
        }
    }
};

const bool neighbourSearchTest = enrol<NeighbourSearchTest>();

} // namespace drover::test

#include "neighbour_search_test.moc"
