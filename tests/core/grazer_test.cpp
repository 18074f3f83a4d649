#include "core/base/parallel.h"
#include "tests/support/herds.h"
#include "tests/support/runs.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

namespace drover::test {

class GrazerTest : public QObject {
    Q_OBJECT

    static Scenario leftAlone(const std::vector<Assignment>& changes = {}) {
        Scenario scenario = scenarioWith(
            "filmed-flock",
            {{"dogs.count", 0.0}, {"goal.kind", "none"}, {"field.boundary", "open"}, {"run.steps", 600.0}});
        scenario.assign(changes);
        return scenario;
    }

    /// The mean over some seeds of the spread of the axes, at the median density.
    static double spreadUnder(double input) {
        return meanOf(overSeeds(8, [&](std::int64_t seed) {
            const Scenario scenario = leftAlone({{"law.input_intercept", input},
                                                 {"law.input_slope", 0.0},
                                                 {"law.input_orders", true},
                                                 {"run.seed", movedSeed(seed)},
                                                 {"run.steps", 200.0},
                                                 {"herd.herd_alignment", 0.0}});
            const Analysis analysis = analysisOf(runOf(scenario).tracks, {{"analysis.orientation", "body"}});
            return analysis.law->line.at(densityQuantile(analysis.rows.samples, 0.5));
        }));
    }

private Q_SLOTS:
    void anAxisIsNotJustTheVelocity() {
        const Tracks tracks = runOf(leftAlone()).tracks;
        std::vector<double> along;
        for (std::size_t row = tracks.frames[100].begin; row < tracks.position.size(); ++row)
            along.push_back(std::abs(dot(unit(tracks.velocity[row]), direction(toRadians(tracks.body[row].bearing)))));
        VERIFY_AT_LEAST(median(along), 0.7);        // most walk along it,
        VERIFY_AT_MOST(quantile(along, 0.01), 0.6); // and some are pushed aside without turning
    }

    void leftAloneItStaysAFlockAndTheCrowdedGoSlowly() {
        const Scenario scenario = leftAlone({{"run.steps", 3000.0}});
        const Analysis analysis = analysisOf(runOf(scenario).tracks);
        VERIFY_AT_MOST(analysis.group.frames.back().cohesion, 12);
        VERIFY_WITHIN(analysis.group.summaryOf("nearest_neighbour").median, 0.35, 1.2);
        const double free =
            analysisOf(runOf(leftAlone({{"herd.huddling", 0.0}})).tracks).group.summaryOf("speed").median;
        VERIFY_AT_MOST(analysis.group.summaryOf("speed").median, 0.85 * free);
    }

    void aLawCanOrderTheHerdAsWellAsDisorderIt() {
        const double plain = spreadUnder(0);
        VERIFY_AT_MOST(spreadUnder(-90), plain - 6);
        VERIFY_AT_LEAST(spreadUnder(30), plain + 3);
    }

    void dogsDriveItToAPointThroughAGateAndAlongAPath() {
        VERIFY_AT_LEAST(successes(scenarioWith("filmed-flock"), 10), 8);
        for (const char* field : {"gate", "drawn-path", "farm"})
            VERIFY_AT_LEAST(successes(scenarioWith(field, {{"herd.model", "grazer"}, {"herd.count", 25.0}}), 10), 7);
    }

    void theRunIsTheSameAtAnyThreadCount() {
        const Scenario scenario = scenarioWith("filmed-flock", {{"herd.count", 1500.0},
                                                                {"run.steps", 25.0},
                                                                {"law.input_intercept", 10.0},
                                                                {"law.input_slope", -15.0},
                                                                {"law.input_orders", true}});
        setThreadLimit(1);
        const std::string alone = runOf(scenario).stateHash;
        setThreadLimit(0);
        QCOMPARE(runOf(scenario).stateHash, alone);
    }
};

const bool grazerTest = enrol<GrazerTest>();

} // namespace drover::test

#include "grazer_test.moc"
