#include "analysis/sweep/ranking.h"
#include "analysis/sweep/slurm.h"
#include "analysis/sweep/sweep_file.h"
#include "core/base/text.h"
#include "core/sim/plausible_herds.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QJsonObject>
#include <QProcess>
#include <QTest>
#include <fstream>
#include <numeric>
#include <set>

namespace drover::test {

class SweepTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::string file_ = scratch_.write("small.toml", R"(format = 1
scenario = "drive-north"
replicates = 6
[set]
"run.steps" = 600
"dogs.count" = 3
[vary]
"dogs.strategy" = ["line", "arc"]
"herd.fear" = { from = 0.5, to = 5, count = 4 }
)");
    std::string expected_;

    Finished sweep(const std::string& out, std::vector<std::string> more = {}) const {
        more.insert(more.begin(), {"sweep", file_, "--figures", "none", "--out", scratch_ / out});
        return runDrover(more);
    }

    Sweep written(const std::string& text) const {
        return loadSweep(scratch_.write("typed.toml", "scenario = \"drive-north\"\n" + text));
    }

    SweepResults resultsOf(const Sweep& sweep, const std::string& folder) const {
        const SweepPlan plan(sweep);
        Journal journal(plan, scratch_ / folder);
        Progress progress;
        return runSweep(plan, journal, {}, progress);
    }

    /// With made-up results: `timeOf` a run is infinite if it fails.
    static SweepResults planted(const Sweep& sweep,
                                const std::function<double(const SweepPlan&, std::size_t run)>& timeOf) {
        SweepResults results{SweepPlan(sweep), {}};
        for (std::size_t run = 0; run < results.plan.runs(); ++run) {
            const double time = timeOf(results.plan, run);
            results.rows.emplace_back(
                RunRow{.outcome = {time < 100, 0, std::min(time, 100.0)}, .score = time < 100 ? 2 - time / 100 : 0});
        }
        return results;
    }

private Q_SLOTS:
    void theRankingNamesNoWinnerAmongEquals() {
        const SweepPlan plan(
            written("replicates = 3\n[vary]\n'dogs.strategy' = ['straight', 'arc']\n'herd.count' = [10, 12]"));
        Journal journal(plan, scratch_ / "equals");
        Progress progress;
        const std::string sentence = rankingSentence(runSweep(plan, journal, {}, progress));
        for (const char* part : {"Over all values of herd.count", "without a clear lead", "arc takes the same time"})
            VERIFY_CONTAINS(sentence, part);
    }

    void initTestCase() {
        const Finished one = sweep("one", {"--threads", "1"});
        QCOMPARE(one.status, 0);
        VERIFY_CONTAINS(one.errors, "48 runs, about");
        expected_ = contentsOf(scratch_ / "one/runs.csv");
        QVERIFY(expected_.starts_with("run,replicate,seed,dogs.strategy,herd.fear,success,steps,time,cohesion"));
    }

    void threadsAndShardsGiveTheSameTable() {
        QCOMPARE(sweep("two", {"--threads", "2"}).status, 0);
        for (const char* shard : {"2/3", "3/3", "1/3"}) QCOMPARE(sweep("shards", {"--shard", shard}).status, 0);
        for (const char* folder : {"two", "shards"})
            for (const char* name : {"runs.csv", "summary.json"})
                QCOMPARE(contentsOf(scratch_ / folder / name), contentsOf(scratch_ / "one" / name));
    }

    void figuresNameASettingAsItsControlDoes() {
        const std::string file = scratch_.write("paces.toml", R"(scenario = "drive-north"
replicates = 1
set = {"run.steps" = 20}
vary = {"dogs.pace" = [1, 2], "dogs.strategy" = ["line", "arc"]}
)");
        QCOMPARE(runDrover({"sweep", file, "--figures", "svg", "--out", scratch_ / "paces"}).status, 0);
        for (const char* label : {">Speed (× a fleeing sheep's)<", "by strategy"})
            VERIFY_CONTAINS(contentsOf(scratch_ / "paces/success.svg"), label);
    }

    void aKilledSweepGoesOnToTheSameTable() {
        QProcess process;
        process.start(droverProgram(),
                      {"sweep", asText(file_), "--threads", "1", "--out", asText(scratch_ / "killed")});
        const SweepPlan plan(loadSweep(file_));
        const Journal journal(plan, scratch_ / "killed");
        while (SweepResults{plan, journal.read()}.done() < 5 && !process.waitForFinished(2)) {
        }
        process.kill();
        process.waitForFinished();
        VERIFY_WITHIN((SweepResults{plan, journal.read()}.done()), 5, 47);
        // A power cut can leave the last line torn.
        for (const auto& entry : std::filesystem::directory_iterator(scratch_ / "killed/journal"))
            if (entry.path().extension() == ".log") resize_file(entry.path(), entry.file_size() - 9);
        QCOMPARE(sweep("killed").status, 0);
        QCOMPARE(contentsOf(scratch_ / "killed/runs.csv"), expected_);
    }

    void aChangedSweepIsNotMixedIn() {
        const Finished other = sweep("one", {"--set", "herd.count=30"});
        QCOMPARE(other.status, 2);
        VERIFY_CONTAINS(other.errors, "another sweep");
        QCOMPARE(contentsOf(scratch_ / "one/runs.csv"), expected_);
    }

    void replicatesDifferShareTheirSeedsAndReplayExactly() {
        const SweepResults results = resultsOf(loadSweep(file_), "one");
        std::set<std::string> hashes;
        for (const auto& row : results.rows) hashes.insert(row->stateHash);
        QCOMPARE(hashes.size(), 48U);
        QCOMPARE(results.plan.seedOf(2), results.plan.seedOf(44));
        Progress progress;
        QCOMPARE(runOf(results.plan.scenarioOfRun(results.plan.scenarioOfCell(7, progress), 44)).stateHash,
                 results.rows[44]->stateHash);
    }

    void aFailedRunIsARowWithItsReason() {
        const SweepResults results =
            resultsOf(written("replicates = 1\n[set]\nrun.steps = 5\n[vary]\nherd.model = [\"boids\", "
                              "\"strombom\"]\nherd.fear = [1]\nherd.start = [[30, 20], [-50, 0]]"),
                      "failing");
        QVERIFY(results.complete() && results.rows[0]->error.empty());
        VERIFY_CONTAINS(results.rows[1]->error, "outside the walls");
        QCOMPARE(results.rows[2]->error, ""); // strombom has no fear, and ignores it
    }

    void onlyRunsThatAllHaveMadeAreRanked() {
        // The arc is always a little quicker, and both are slow with many sheep.
        const SweepResults whole =
            planted(written("replicates = 4\n[vary]\ndogs.strategy = ['line', 'arc']\nherd.count = [10, 90]"),
                    [](const SweepPlan&, std::size_t run) { return std::array{20.0, 80.0, 19.0, 79.0}[run / 4]; });
        SweepResults unfinished = whole;
        for (const std::size_t run : {4, 5, 6, 7}) unfinished.rows[run].reset();
        VERIFY_CONTAINS(rankingSentence(unfinished), "no ranking until");
        unfinished.rows[4] = whole.rows[4];
        SweepResults failing = whole;
        for (const std::size_t run : {4, 5, 6, 7}) failing.rows[run]->error = "No room.";
        for (const SweepResults& results : {unfinished, failing}) {
            const std::vector<Rank> ranks = Ranking::of(results).ranks;
            QVERIFY(ranks[0].name == "arc" && ranks[0].runs == ranks[1].runs && ranks[1].timeBehind.value == 1);
        }
        for (const std::size_t run : {0, 1, 2, 3}) failing.rows[run]->error = "No room.";
        QCOMPARE(rankingSentence(failing), "There is nothing to compare. Every run of line failed.");
    }

    void aKeyThatSomeStrategiesLackIsNamedBeforeAnyRun() {
        const auto dryRun = [&](const std::string& strategies) {
            return runDrover(
                {"sweep",
                 scratch_.write("keys.toml",
                                "scenario = 'drive-north'\n[vary]\ndogs.span = [40, 80]\ndogs.strategy = " +
                                    strategies),
                 "--dry-run"});
        };
        VERIFY_CONTAINS(dryRun("['line', 'arc']").errors, "dogs.span is no setting of line, whose runs are the same");
        const Finished useless = dryRun("['line', 'farthest']");
        QCOMPARE(useless.status, 1);
        VERIFY_CONTAINS(useless.errors, "no setting of line or farthest");
    }

    void aKeyThatSomeStrategiesLackCountsAgainstNone() {
        const Sweep sweep = written("replicates = 3\n[vary]\ndogs.strategy = ['line', 'arc']\ndogs.span = [40, 80]");
        const auto timeOf = [](const SweepPlan&, std::size_t run) { return std::array{30, 30, 10, 90}[run / 3]; };
        const std::vector<Rank> ranks = Ranking::of(planted(sweep, timeOf)).ranks;
        QCOMPARE(ranks.size(), 3U);
        QVERIFY(ranks[0].name == "strategy arc, span 40" && ranks[1].runs == 3);
    }

    void aSweepOfDogSettingsNamesTheBest() {
        const Sweep sweep = written("replicates = 3\n[vary]\ndogs.pace = [1, 2]\ndogs.count = [1, 3]");
        VERIFY_CONTAINS(
            rankingSentence(planted(sweep, [](const SweepPlan&, std::size_t run) { return run / 3 == 2 ? 10 : 50; })),
            "pace 2, count 1 does best");
    }

    void aRankingSaysWhenItHoldsForSomeHerdsOnly() {
        Sweep sweep = written("replicates = 20\n[set]\nherd.fear = 1\n[vary]\ndogs.strategy = ['line', 'arc']");
        std::vector<Scenario> herds(10, sweep.scenario);
        for (std::size_t h = 0; h < herds.size(); ++h) herds[h].set("herd.fear", 2 + 0.25 * static_cast<double>(h));
        sweep.scenario = withPlausibleHerds(sweep.scenario, herds);
        const auto arcWinsBelow = [&](std::size_t herd) {
            return planted(sweep, [herd](const SweepPlan& plan, std::size_t run) {
                return (run >= 20) == (plan.herdOf(run) < herd) ? 10 : infinity;
            });
        };
        VERIFY_CONTAINS(rankingSentence(arcWinsBelow(0)), "holds for all 10 plausible herds");
        const SweepResults mixed = arcWinsBelow(3);
        VERIFY_CONTAINS(rankingSentence(mixed),
                        "some plausible herds only: arc is ahead with 3 of the 10, and the herds differ");
        VERIFY_AT_MOST(Ranking::of(mixed).ranks[0].success.interval.low, 0.41); // as of 7 in 10, not of 14 in 20
        const SweepPlan& plan = mixed.plan;
        QCOMPARE(plan.scenarioOfRun(plan.givenScenarioOf(0), 4).given().at("herd.fear"),
                 herds[*plan.herdOf(4)].given().at("herd.fear"));
        sweep.settings.herds = 0;
        QVERIFY(!SweepPlan(sweep).herdOf(4));
    }

    void aLatinHypercubeHasOneSampleInEachStratum() {
        const Sweep latin = written("design = \"latin\"\nsamples = 20\n[vary]\nherd.fear = {from = 0, to = "
                                    "4}\ndogs.count = {from = 1, to = 5}");
        const SweepPlan plan(latin);
        std::set<int> strata;
        std::multiset<std::int64_t> dogs;
        for (std::size_t cell = 0; cell < plan.cells(); ++cell) {
            strata.insert(static_cast<int>(5 * std::get<double>(plan.valueOf(cell, 0))));
            dogs.insert(std::get<std::int64_t>(plan.valueOf(cell, 1)));
        }
        QVERIFY(strata.size() == 20 && dogs.count(1) == 4 && dogs.count(5) == 4);
        QCOMPARE(fingerprintOf(loadSweep(scratch_.write("again.toml", toToml(latin)))), fingerprintOf(latin));
    }

    void timedOutRunsCountAsUnfinished() {
        SweepResults results{SweepPlan(written("replicates = 10")), {}};
        for (int run = 0; run < 10; ++run) results.rows.emplace_back(RunRow{{run < 7, 0, run < 7 ? 10.0 * run : 99}});
        std::vector<std::size_t> all(10);
        std::iota(all.begin(), all.end(), 0);
        const Bounded success = summariseRuns(results, all, "success");
        VERIFY_NEAR(success.interval.low, 0.3968, 1e-4); // Wilson's, for 7 of 10
        VERIFY_NEAR(success.interval.high, 0.8922, 1e-4);
        const Bounded time = summariseRuns(results, all, "time");
        QVERIFY(time.value == 45 && time.interval == (Range{10, infinity}));
    }

    void aBadSweepNamesItsLine() {
        for (const auto& [text, message] :
             {std::pair{"[vary]\nherd.feer = [1]",
                        R"(line 3: There is no setting "herd.feer". Did you mean "herd.fear")"},
              {"[vary]\nherd.fear = [1, 9]", "line 3: herd.fear is 9"},
              {"[vary]\nherd.fear = []", "no values"},
              {"[vary]\nherd.fear = {from = 1}", "needs a list"},
              {"replicate = 3", "Did you mean \"replicates\""}})
            VERIFY_CONTAINS(messageOf([&, typed = text] { written(typed); }), message);
        VERIFY_CONTAINS(
            messageOf([&] {
                SweepPlan(written("replicates = 9999\n[vary]\nherd.fear = {from = 1, to = 2, count = 999}")).runs();
            }),
            "over the limit");
        for (const BuiltInScenario& example : builtInSweeps())
            QCOMPARE(runDrover({"sweep", example.name, "--dry-run"}).status, 0);
    }

    void theJobScriptKeepsAPathAsText() {
        const std::filesystem::path folder = scratch_ / "it's \"$(touch gotcha)\" `id`";
        const SweepPlan plan(loadSweep(file_));
        const Journal journal(plan, folder);
        QProcess shell;
        shell.setWorkingDirectory(asText(scratch_ / ""));
        shell.start("env", {"SLURM_ARRAY_TASK_ID=2", "sh",
                            asText(scratch_.write("job.sh", slurmScript(droverProgram().toStdString(),
                                                                        ArrayJob::of(journal, folder), 4)))});
        QVERIFY(shell.waitForFinished() && shell.exitCode() == 0 && !exists(scratch_ / "gotcha"));
        QCOMPARE(missingShards(ArrayJob::of(journal, folder).missing(), 4), "1-1,3-4");
    }
};

const bool sweepTest = enrol<SweepTest>();

} // namespace drover::test

#include "sweep_test.moc"
