#include "analysis/sweep/slurm.h"
#include "analysis/sweep/sweep_file.h"
#include "analysis/sweep/sweep_statistics.h"
#include "core/base/text.h"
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

private Q_SLOTS:
    void theRankingNamesNoWinnerAmongEquals() {
        const SweepPlan plan(
            written("replicates = 3\n[vary]\n'dogs.strategy' = ['straight', 'arc']\n'herd.count' = [10, 12]"));
        Journal journal(plan, scratch_ / "equals");
        Progress progress;
        const std::string sentence = rankingSentence(runSweep(plan, journal, {}, progress));
        for (const char* part : {"Pooled over herd.count", "without a clear lead", "arc takes the same time"})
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
        for (const char* label : {">Pace (×)<", "by strategy<"})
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
        VERIFY_CONTAINS(results.rows[2]->error, "belongs to the model boids");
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
        shell.start("env",
                    {"SLURM_ARRAY_TASK_ID=2", "sh",
                     asText(scratch_.write("job.sh", slurmScript(droverProgram().toStdString(), journal, folder, 4)))});
        QVERIFY(shell.waitForFinished() && shell.exitCode() == 0 && !exists(scratch_ / "gotcha"));
        QCOMPARE(missingShards({plan, journal.read()}, 4), "1-1,3-4");
    }
};

const bool sweepTest = enrol<SweepTest>();

} // namespace drover::test

#include "sweep_test.moc"
