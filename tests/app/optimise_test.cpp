#include "analysis/optimise/herd_kinds.h"
#include "analysis/optimise/optimisation.h"
#include "analysis/study/study_file.h"
#include "core/sim/judgement.h"
#include "core/sim/plausible_herds.h"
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
            return madeUp(plan, seeds[name.starts_with("confirmation") ? 1 : 0]);
        };
        const Optimisation made = optimiseDogs(scenarioWith("gate"), {}, {.runs = 1600}, runRound, progress_);
        const Settings best = made.best.complete();
        QVERIFY(made.tried[0].strategy == "arc" && made.tried[0].dogs == 2);
        VERIFY_NEAR(std::get<double>(best.at("dogs.span")), 50, 8);
        VERIFY_AT_MOST(std::get<double>(best.at("dogs.pace")), 1.5); // it is the only limit of these dogs
        QCOMPARE(seeds[1].size(), 40U);
        QVERIFY(std::ranges::none_of(seeds[1], [&](std::int64_t seed) { return seeds[0].contains(seed); }));
        QCOMPARE(made.warnings.at(0).code, "goal_never_reached");
    }

    void theWinnerIsTheOneWhoseWorstHerdGoesBest() {
        // A line is perfect with the first herd and useless with the second. An arc manages both, the second less
        // often.
        const RoundRunner runRound = [](const SweepPlan& plan, const std::string& /*name*/) {
            SweepResults results{plan, {}};
            const bool isSecond = plan.sweep().scenario.model().name == "network";
            for (std::size_t run = 0; run < plan.runs(); ++run) {
                const std::string strategy = plan.givenScenarioOf(run / plan.replicates()).strategy().name;
                const bool wins = strategy == "line" ? !isSecond : !isSecond || run % plan.replicates() % 4 != 3;
                const double score = strategy == "line" ? 2 : 1.1;
                results.rows.emplace_back(
                    RunRow{.outcome = {wins, 0, 0, wins ? Failure::none : Failure::split}, .score = wins ? score : 0});
            }
            return results;
        };
        const Optimisation made =
            optimiseDogs(scenarioWith("gate"), {}, {.strategies = "line,arc", .runs = 400}, runRound, progress_);
        QCOMPARE(made.best.strategy().name, "arc");
        QCOMPARE(made.best.model().name, "pasture");
        VERIFY_CONTAINS(
            made.sentence(),
            "15 of 20 fresh runs with its worst kind of herd: the built-in flock of ewes, which can often be told");
        VERIFY_CONTAINS(made.sentence(), "20 of 20 with the pasture herd, which was never judged");
    }

    void aFittedHerdIsJudgedByTheWorseOfItselfAndItsPlausibleHerds() {
        const Scenario own = scenarioWith("gate", {{"herd.alignment", 1.0}});
        std::vector<Scenario> others(10, own);
        for (std::size_t h = 0; h < others.size(); ++h)
            others[h].set("herd.alignment", 2 + 0.25 * static_cast<double>(h));
        for (const bool ownIsHarder : {true, false}) {
            const RoundRunner runRound = [&](const SweepPlan& plan, const std::string& /*name*/) {
                SweepResults results{plan, {}};
                for (std::size_t run = 0; run < plan.runs(); ++run) {
                    const bool wins = (plan.herds() == 0) != ownIsHarder || run % plan.replicates() % 4 == 0;
                    results.rows.emplace_back(RunRow{.outcome = {wins}, .score = wins ? 1.0 : 0.0});
                }
                return results;
            };
            const Optimisation made =
                optimiseDogs(withPlausibleHerds(own, others), {},
                             {.strategies = "arc", .runs = 200, .builtInHerd = false}, runRound, progress_);
            QCOMPARE(made.tried[0].rank.success.value, 0.25);
            const std::array<std::string, 2> names{"the pasture herd", "the plausible range of the pasture herd"};
            VERIFY_CONTAINS(made.sentence(),
                            "5 of 20 fresh runs with its worst kind of herd: " + names[ownIsHarder ? 0 : 1]);
            VERIFY_CONTAINS(made.sentence(), "20 of 20 with " + names[ownIsHarder ? 1 : 0]);
        }
    }

    void aWinnerThatCannotBeConfirmedIsAnError() {
        std::set<std::int64_t> seeds;
        const RoundRunner runRound = [&](const SweepPlan& plan, const std::string& name) {
            SweepResults results = madeUp(plan, seeds);
            for (std::size_t run = 0; run < plan.replicates() && name == "confirmation"; ++run)
                results.rows[run]->error = "It broke.";
            return results;
        };
        VERIFY_CONTAINS(messageOf([&] { optimiseDogs(scenarioWith("gate"), {}, {.runs = 200}, runRound, progress_); }),
                        "all its fresh runs gave an error");
    }

    void everyKindHasTheSameTaskAndTheSameDogs() {
        const Scenario task =
            scenarioWith("sheepdog", {{"herd.count", 300.0}, {"herd.length_scale", 2.0}, {"dogs.sight_range", 30.0}});
        Scenario judged = scenarioWith("strombom-2014", {{"herd.calibrated", true}});
        judged.write(Judgement{"is easily told from the real one", 0.9, true, fingerprintOfHerd(judged)});
        Scenario changed = judged;
        changed.set("herd.detection_range", 30.0);
        Scenario dogless = scenarioWith("pasture", {{"herd.calibrated", true}, {"judged.saw_dog", false}});
        Warnings warnings;
        const auto kinds = herdKindsFor(task, std::array{judged, task, changed, dogless}, true, warnings, progress_);
        QCOMPARE(kinds.size(), 3U);
        QCOMPARE(kinds[1].realism, "is easily told from the real one (AUC 0.90)");
        VERIFY_CONTAINS(kinds[2].realism, "was changed after its fit");
        VERIFY_CONTAINS(warnings.at(0).text, "fitted without a dog");
        const Scenario& other = kinds[1].scenario;
        VERIFY_NEAR(static_cast<double>(other.mostSteps()) * other.traits().timeStep, 3000 * task.traits().timeStep,
                    1e-6);
        for (const char* key : {"herd.count", "field.width", "herd.start", "goal.position"})
            QVERIFY2(other.complete().at(key) == task.complete().at(key), key);
        QCOMPARE(readSettings<SightSettings>(other.given(), other.read<HerdSettings>().bodyScale()).range, 60.0);
        QVERIFY_THROWS_EXCEPTION(Error, herdKindsFor(dogless, {}, true, warnings, progress_));
    }

    void aStudysFitsAreAllTried() {
        const Scratch scratch;
        const Scenario driven = scenarioWith("sheepdog", {{"herd.count", 10.0}, {"run.steps", 400.0}});
        Study study{.recordings = {{{scratch.write("driven.csv", csvOf(runOf(driven).tracks))}}},
                    .scenario = scenarioWith("farm", {{"herd.count", 10.0}, {"run.steps", 200.0}})};
        study.assign({{"optimise.runs", 20.0}, {"optimise.strategies", "straight"}, {"optimise.most_dogs", 1.0}});
        study.ask(Request::of(Request::fit, driven, "learn"));
        study.ask(Request::of(Request::optimise, study.scenario));
        saveStudy(study, scratch / "both.drover");
        QCOMPARE(runDrover({"run", scratch / "both.drover", "--figures", "none", "--out", scratch / "out"}).status, 0);
        const std::string herds = contentsOf(scratch / "out/optimise/herds.csv");
        VERIFY_CONTAINS(herds, "pasture herd");
        VERIFY_CONTAINS(herds, "learned herd");
        QVERIFY(herds.find("ewes") == std::string::npos);
        VERIFY_CONTAINS(herds, realismInWords(loadScenario((scratch / "out/learn/scenario.toml").string())));
        QVERIFY(loadScenario((scratch / "out/learn/scenario.toml").string()).read<Judgement>().finding.has_value());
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
