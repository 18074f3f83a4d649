#include "tests/support/herds.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <array>

namespace drover::test {

class VicsekTest : public QObject {
    Q_OBJECT

    /// The mean polarization over 2,000 steps, after 1,000.
    static double orderOf(double count, double side, int seeds, const std::vector<Assignment>& more) {
        Scenario scenario =
            scenarioWith("vicsek", {{"herd.count", count}, {"field.width", side}, {"field.height", side}});
        scenario.assign(more);
        return meanOf(overSeeds(seeds, [&](std::int64_t seed) {
            std::vector<double> orders;
            watchRun(withSeed(scenario, seed), 3000, 5, [&](const Snapshot& now) {
                if (now.step > 1000) orders.push_back(measuresOf(now).polarization);
            });
            return meanOf(orders);
        }));
    }

private Q_SLOTS:
    /// The expected figures are from an independent implementation of the rule.
    void orderFallsWithNoise() {
        constexpr std::array noises{0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0, 4.5, 5.0, twoPi};
        struct Box {
            double count, side;
            int seeds;
            std::array<double, 11> order;
        };
        for (const Box& box : {Box{40, 3.1, 4, {.989, .957, .904, .833, .747, .648, .536, .418, .289, .196, .140}},
                               Box{100, 5, 4, {.988, .952, .894, .814, .717, .609, .481, .330, .187, .125, .089}},
                               Box{400, 10, 6, {.986, .944, .874, .783, .677, .545, .379, .201, .104, .063, .044}}}) {
            double worst = 0;
            for (std::size_t i = 0; i < noises.size(); ++i)
                worst = std::max(worst, std::abs(orderOf(box.count, box.side, box.seeds, {{"herd.noise", noises[i]}}) -
                                                 box.order[i]));
            qInfo("N = %.0f: at most %.3f from the table", box.count, worst);
            VERIFY_AT_MOST(worst, 0.03);
        }
    }

    void orderRisesWithDensity() {
        double last = 0;
        for (const double side : {20.0, 10.0, 5.0}) {
            const double order = orderOf(100, side, 4, {{"herd.noise", 2.0}});
            qInfo("density %.2f: order %.2f", 100 / square(side), order);
            VERIFY_AT_LEAST(order, last + 0.05);
            last = order;
        }
    }

    void vectorialNoiseMakesOrderJump() {
        const auto orderAt = [](double noise) {
            return orderOf(2048, 32, 1,
                           {{"herd.noise_kind", "vectorial"},
                            {"herd.noise", noise},
                            {"herd.speed", 0.5},
                            {"herd.start_heading", 0.0}});
        };
        const std::vector<double> orders =
            overSeeds(2, [&](std::int64_t which) { return orderAt(which == 1 ? 0.58 : 0.65); });
        qInfo("order %.3f at 0.58, %.3f at 0.65", orders[0], orders[1]);
        VERIFY_AT_LEAST(orders[0], 0.7);
        VERIFY_AT_MOST(orders[1], 0.1);
    }

    void aSchoolKeepsTogetherAndItsSpacingInOpenWater() {
        const Scenario open =
            scenarioWith("reef", {{"field.obstacles", Rows{}}, {"dogs.count", 0.0}, {"run.record_every", 50.0}});
        Scenario unspaced = open;
        unspaced.set("herd.repulsion", 0.0);
        const GroupMeasures group = analysisOf(runOf(open).tracks).group;
        const double collapsed = analysisOf(runOf(unspaced).tracks).group.summaryOf("nearest_neighbour").median;
        qInfo("cohesion %.1f, spacing %.2f; %.2f without repulsion", group.frames.back().cohesion,
              group.summaryOf("nearest_neighbour").median, collapsed);
        VERIFY_WITHIN(group.frames.back().cohesion, 2, 8); // scattered over the field, it would be 17
        VERIFY_WITHIN(group.summaryOf("nearest_neighbour").median, std::max(0.4, 2 * collapsed), 1);
    }

    void aSchoolFlowsRoundReefsAndOpensAHoleRoundAShark() {
        const auto crowdAtShark = [](double avoidance) {
            const Scenario scenario = scenarioWith("reef", {{"herd.avoidance", avoidance}});
            const Field field(readSettings<FieldSettings>(scenario.complete()));
            std::vector<double> counts;
            watchRun(scenario, 3000, 10, [&](const Snapshot& now) {
                counts.push_back(0);
                for (const auto& fish : now.herd) {
                    counts.back() += length(field.offset(fish.position, now.dogs[0].position)) < 2 ? 1 : 0;
                    if (field.layout().isInObstacle(fish.position)) counts.back() = infinity;
                }
            });
            return meanOf(counts);
        };
        const double wary = crowdAtShark(8);
        const double blind = crowdAtShark(0);
        qInfo("fish within 2 m of a shark: %.1f, and %.1f if they ignore it", wary, blind);
        VERIFY_AT_MOST(wary, blind / 4);
        QVERIFY(std::isfinite(blind));
    }
};

const bool vicsekTest = enrol<VicsekTest>();

} // namespace drover::test

#include "vicsek_test.moc"
