#include "tests/support/herds.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <array>

namespace drover::test {

class GamesTest : public QObject {
    Q_OBJECT

    /// The flock as the dog comes up to where its rear was, walking or running.
    static FrameMeasures afterApproach(std::int64_t seed, bool running) {
        Simulation simulation(withSeed(scenarioWith("paddocks", {{"field.boundary", "open"},
                                                                 {"field.obstacles", Rows{}},
                                                                 {"field.pens", Rows{}},
                                                                 {"goal.kind", "none"},
                                                                 {"herd.start", Pair{0, 0}},
                                                                 {"herd.start_radius", 4.0},
                                                                 {"dogs.start", Pair{0, -16}}}),
                                       seed));
        simulation.handle({.way = {0, 1}, .running = running});
        while (simulation.snapshot().dogs[0].position.y < 0) simulation.step();
        for (int step = 0; step < 20; ++step) simulation.step();
        return measuresOf(simulation.snapshot());
    }

private Q_SLOTS:
    void aRunningDogScattersWhatAWalkingDogMoves() {
        const auto mean = [](bool running, double FrameMeasures::* measure) {
            return meanOf(overSeeds(10, [&](std::int64_t seed) { return afterApproach(seed, running).*measure; }));
        };
        const std::array polarization{mean(false, &FrameMeasures::polarization),
                                      mean(true, &FrameMeasures::polarization)};
        const std::array cohesion{mean(false, &FrameMeasures::cohesion), mean(true, &FrameMeasures::cohesion)};
        qInfo("walking, running: polarization %.2f, %.2f; cohesion %.1f, %.1f", polarization[0], polarization[1],
              cohesion[0], cohesion[1]);
        VERIFY_AT_MOST(polarization[1], polarization[0] - 0.1);
        VERIFY_AT_LEAST(cohesion[1], 1.1 * cohesion[0]);
    }

    void arcadeSheepFormSmallGroupsThatDoNotMerge() {
        std::vector<double> company;
        std::vector<double> cohesion;
        for (std::int64_t seed = 1; seed <= 4; ++seed) {
            const Snapshot end = watchRun(withSeed(scenarioWith("paddocks", {{"dogs.count", 0.0}}), seed), 1200);
            for (const auto& sheep : end.herd)
                company.push_back(static_cast<double>(std::ranges::count_if(
                    end.herd, [&](const auto& other) { return length(other.position - sheep.position) < 3.5; })));
            cohesion.push_back(measuresOf(end).cohesion);
        }
        qInfo("groups of %.1f", meanOf(company));
        VERIFY_WITHIN(meanOf(company), 2.5, 7);
        VERIFY_AT_LEAST(meanOf(cohesion), 6);
    }

    void paddocksCanBeWon() {
        const int won = successes(scenarioWith("paddocks", {{"dogs.strategy", "straight"}, {"dogs.pace", 0.8}}), 4);
        qInfo("a dog that never runs wins %d of 4", won);
        VERIFY_AT_LEAST(won, 3);
    }

    /// An independent implementation of the source's rule gives 9.7 ± 0.3, 2.4 ± 0.2 and 0.14.
    void followersLeftAloneMillAbout() {
        const GroupMeasures group =
            analysisOf(runOf(scenarioWith("follow-the-runner",
                                          {{"dogs.count", 0.0}, {"run.steps", 60'000.0}, {"run.record_every", 30.0}}))
                           .tracks)
                .group;
        qInfo("cohesion %.1f, spacing %.1f, polarization %.2f", group.summaryOf("cohesion").mean,
              group.summaryOf("nearest_neighbour").mean, group.summaryOf("polarization").mean);
        VERIFY_RELATIVE(group.summaryOf("cohesion").mean, 9.7, 0.1);
        VERIFY_NEAR(group.summaryOf("nearest_neighbour").mean, 2.4, 0.2);
        VERIFY_NEAR(group.summaryOf("polarization").mean, 0.14, 0.03);
    }

    void mostRunnersNeverNoticedTheShepherd() {
        double started = 0;
        double noticed = 0;
        for (std::int64_t seed = 1; seed <= 5; ++seed) {
            std::vector<float> last(50);
            watchRun(withSeed(scenarioWith("follow-the-runner"), seed), 2000, 1, [&](const Snapshot& now) {
                for (std::size_t i = 0; i < last.size(); ++i) {
                    started += now.herd[i].fear > 0.37F && last[i] <= 0.37F ? 1 : 0;
                    noticed += now.herd[i].fear == 1 ? 1 : 0; // a copied alarm is always weaker
                    last[i] = now.herd[i].fear;
                }
            });
        }
        qInfo("%.0f runs began, and the shepherd was noticed %.0f times", started, noticed);
        VERIFY_WITHIN(noticed, 5, started / 5);
    }

    void withoutCopyingFollowersCannotBeDriven() {
        // Twice the scenario's time, which about one drive in ten overruns.
        const int copying = successes(scenarioWith("follow-the-runner", {{"run.steps", 7200.0}}), 10);
        const int aloof = successes(scenarioWith("follow-the-runner", {{"run.steps", 7200.0}, {"herd.copy", 0.0}}), 10);
        qInfo("driven in %d of 10, and %d without copying", copying, aloof);
        VERIFY_AT_LEAST(copying, 9);
        VERIFY_AT_MOST(aloof, 0);
    }
};

const bool gamesTest = enrol<GamesTest>();

} // namespace drover::test

#include "games_test.moc"
