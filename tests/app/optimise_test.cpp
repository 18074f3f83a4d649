#include "analysis/optimise/optimisation.h"
#include "core/sim/scenario_file.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QJsonObject>
#include <QTest>
#include <set>

namespace drover::test {

class OptimiseTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Progress progress_;

    Finished optimise(const std::string& out, std::vector<std::string> more = {}) const {
        more.insert(more.begin(), {"optimise", "farm", "--set", "herd.count=10", "--set", "run.steps=1200", "--set",
                                   "optimise.runs=30", "--out", scratch_ / out});
        return runDrover(more);
    }

    /// No run reaches the goal. Two dogs in an arc of 50° get farthest, and a faster dog always gets farther.
    static SweepResults madeUp(const SweepPlan& plan, std::set<std::int64_t>& seeds) {
        SweepResults results{plan, {}};
        for (std::size_t run = 0; run < plan.runs(); ++run) {
            const Settings dogs = plan.givenScenarioOf(run / plan.replicates()).complete();
            double score = 0.05 * std::get<double>(dogs.at("dogs.pace")) +
                           (dogs.at("dogs.count") == Value(std::int64_t{2}) ? 0.1 : 0);
            if (dogs.contains("dogs.span")) score += 0.6 - std::abs(std::get<double>(dogs.at("dogs.span")) - 50) / 100;
            results.rows.emplace_back(RunRow{.outcome = {false}, .score = score});
            seeds.insert(plan.seedOf(run));
        }
        return results;
    }

private Q_SLOTS:
    void aPlantedBestIsFoundAmongFailuresAndConfirmedOnFreshSeeds() {
        std::array<std::set<std::int64_t>, 2> seeds;
        const RoundRunner runRound = [&](const SweepPlan& plan, const std::string& name) {
            return madeUp(plan, seeds[name == "confirmation" ? 1 : 0]);
        };
        const Optimisation made = optimiseDogs(scenarioWith("gate"), {}, runRound, progress_);
        const Settings best = made.best.complete();
        QVERIFY(made.tried[0].strategy == "arc" && made.tried[0].dogs == 2);
        VERIFY_NEAR(std::get<double>(best.at("dogs.span")), 50, 8);
        VERIFY_AT_MOST(std::get<double>(best.at("dogs.pace")), 1.5); // it is the only limit of these dogs
        QCOMPARE(seeds[1].size(), 40U);
        QVERIFY(std::ranges::none_of(seeds[1], [&](std::int64_t seed) { return seeds[0].contains(seed); }));
        QCOMPARE(made.warnings.at(0).code, "goal_never_reached");
    }

    void itChangesOnlyTheDogsAndResumes() {
        const Finished first = optimise("first", {"--json", "--figures", "svg"});
        QCOMPARE(first.status, 0);
        VERIFY_AT_LEAST(first.json()["optimisation"]["best"]["success"].toDouble(), 0.5);
        QVERIFY(exists(scratch_ / "first/confirmation.svg"));
        const Scenario best = loadScenario((scratch_ / "first/scenario.toml").string());
        VERIFY_WITHIN(best.read<DogSettings>().count, 1, 3);
        for (const auto& [key, value] : scenarioWith("farm", {{"herd.count", 10.0}, {"run.steps", 1200.0}}).complete())
            if (key != "run.seed" && (!key.starts_with("dogs.") || key.starts_with("dogs.top_") || key == "dogs.start"))
                QVERIFY2(best.complete().at(key) == value, key.c_str());

        // As if it had been killed after two rounds.
        create_directories(scratch_ / "second/rounds");
        for (const char* round : {"rounds/round-1", "rounds/round-2"})
            copy(scratch_ / "first" / round, scratch_ / "second" / round, std::filesystem::copy_options::recursive);
        QCOMPARE(optimise("second", {"--figures", "none"}).status, 0);
        QCOMPARE(contentsOf(scratch_ / "second/strategies.csv"), contentsOf(scratch_ / "first/strategies.csv"));
        QCOMPARE(std::ranges::distance(std::filesystem::directory_iterator(scratch_ / "second/rounds/round-1/journal")),
                 2);
    }

    void aHerdThatIgnoresDogsIsRefused() {
        const Scratch scratch;
        const std::filesystem::path alone = scratch.write(
            "alone.csv",
            csvOf(runOf(scenarioWith("pasture", {{"dogs.count", 0.0}, {"herd.count", 12.0}, {"run.steps", 300.0}}))
                      .tracks));
        QCOMPARE(runDrover({"learn", alone, "--figures", "none", "--out", scratch / "rules"}).status, 0);
        const Finished deaf = runDrover(
            {"optimise", scratch / "rules/scenario.toml", "--set", "goal.kind=point", "--out", scratch / "deaf"});
        QCOMPARE(deaf.status, 1);
        VERIFY_CONTAINS(deaf.errors, "ignores dogs");
    }

    void whatCannotBeOptimisedIsRefused() {
        VERIFY_CONTAINS(optimise("none", {"--set", "goal.kind=none"}).errors, "need a herd and a goal");
        VERIFY_CONTAINS(optimise("none", {"--set", "optimise.strategies=manual"}).errors, "needs a player");
    }
};

const bool optimiseTest = enrol<OptimiseTest>();

} // namespace drover::test

#include "optimise_test.moc"
