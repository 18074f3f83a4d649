#include "analysis/calibrate/calibrate_settings.h"
#include "analysis/figures/figure_settings.h"
#include "analysis/study/study_file.h"
#include "analysis/study/study_sources.h"
#include "analysis/sweep/sweep_file.h"
#include "core/base/platform.h"
#include "core/base/text.h"
#include "core/sim/scenario_file.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <QTest>
#include <csignal>

namespace drover::test {

class StudyTest : public QObject {
    Q_OBJECT

    static constexpr const char* hostile = "=1+1 \"q\" <script>$(x) 'é";
    Scratch scratch_;
    Study study_;

private Q_SLOTS:
    void initTestCase() {
        Tracks tracks = plantedHerd({.law = {45, -8}, .trials = 5, .frames = 50, .animals = 15});
        tracks.trials.back() = tracks.animals.back().id = hostile;
        study_ = {.recordings = {{{scratch_.write(std::string("a/data/") + hostile + ".csv", csvOf(tracks))}}},
                  .scenario = scenarioWith("pasture", {{"law.intercept", 50.0}, {"law.slope", -5.0}}),
                  .likeData = true};
        study_.assign({{"analysis.bins", 10.0},
                       {"clean.smooth", 0.3},
                       {"calibrate.hold_out", hostile},
                       {"calibrate.evaluations", 16.0},
                       {"calibrate.replicates", 3.0},
                       {"calibrate.parameters", "surge"}});
        study_.kept = {scenarioWith("gate")};
        study_.kept[0].name = hostile;
        study_.ask(Request::of(Request::fit, scenarioWith("pasture"), "calibrate"));
        for (const char* key : {"herd.fear", "herd.start"})
            study_.add(
                {hostile,
                 scenarioWith("drive-north", {{"run.steps", 50.0}}),
                 {.replicates = 2},
                 {typedAxis(scenarioWith("drive-north"), key, key[5] == 'f' ? "1 to 2 in 2" : "30, 20; 35, 20")}});
        study_.figures = {{hostile, {"law", "distances"}, {{"figure.width", 175.0}, {"figure.title", hostile}}}};
        Progress progress;
        verifySources(study_, progress);
        saveStudy(study_, scratch_ / "a/paper.drover");
    }

    void aStudyReadsBackWhole() { QVERIFY(loadStudy(scratch_ / "a/paper.drover").study == study_); }

    void aDefaultThatHasChangedKeepsItsOldValue() {
        QString text = asText(contentsOf(scratch_ / "a/paper.drover"));
        const Study old =
            loadStudy(
                scratch_.write("a/old.drover",
                               text.replace("\"analysis.window\" = 0.4", "\"analysis.window\" = 0.7").toStdString()))
                .study;
        QCOMPARE(readSettings<Estimator>(old.settings).window, 0.7);
    }

    void aMovedStudyAndItsBundleGiveTheSameTables() {
        QCOMPARE(runDrover({"run", scratch_ / "a/paper.drover", "--figures", "pdf", "--out", scratch_ / "first",
                            "--bundle", scratch_ / "bundle"})
                     .status,
                 0);
        rename(scratch_ / "a", scratch_ / "b");
        QCOMPARE(runDrover({"run", scratch_ / "b/paper.drover", "--figures", "none", "--threads", "1", "--out",
                            scratch_ / "moved"})
                     .status,
                 0);
        rename(scratch_ / "b", scratch_ / "a");
        QCOMPARE(
            runDrover({"run", scratch_ / "bundle/paper.drover", "--figures", "none", "--out", scratch_ / "bundled"})
                .status,
            0);
        int tables = 0;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch_ / "moved")) {
            if (!entry.is_regular_file() || entry.path().extension() == ".log" ||
                entry.path().filename().string().starts_with('.'))
                continue;
            ++tables;
            for (const char* other : {"first", "bundled"})
                QVERIFY2(contentsOf(entry.path()) ==
                             contentsOf(scratch_ / other / entry.path().lexically_relative(scratch_ / "moved")),
                         entry.path().c_str());
        }
        VERIFY_WITHIN(tables, 30, 99);
        const QString report = asText(contentsOf(scratch_ / "first/report.html"));
        QVERIFY(!report.contains("<script") && !report.contains("src=\"http"));
        for (const char* part : {"&lt;script&gt;", "into 10 bins", "CMA-ES", "Sources to cite"})
            VERIFY_CONTAINS(report, part);
        VERIFY_CONTAINS(contentsOf(scratch_ / "first/analyze/frames.csv"), "\"'=1+1");
        QCOMPARE(read(scratch_ / "first/simulate/tracks.csv").tracks.trials.back(), hostile);
        QVERIFY(!std::filesystem::is_empty(scratch_ / "first/figures"));
    }

    void movedDataIsRelinkedAndChangedDataNoticed() {
        const std::filesystem::path alone =
            scratch_.write("alone/paper.drover", contentsOf(scratch_ / "a/paper.drover"));
        const Finished lost = runDrover({"run", alone});
        QCOMPARE(lost.status, 1);
        VERIFY_CONTAINS(lost.errors, "--relink");
        Study study = loadStudy(alone).study;
        Progress progress;
        relinkIn(study, scratch_ / "a/data");
        QVERIFY(verifySources(study, progress).empty());
        relink(study, study.sources()[0], scratch_.write("other.csv", contentsOf(study.sources()[0]) + "\n"));
        VERIFY_CONTAINS(joined(verifySources(study, progress)), "other.csv has changed");
    }

    void aNewerOrATornFileIsRefused() {
        const std::string newer = "format = 3\nwhen = 2031-01-01\n";
        VERIFY_CONTAINS(runDrover({"run", scratch_.write("newer.drover", newer)}).errors, "from a newer Drover");
        QCOMPARE(contentsOf(scratch_ / "newer.drover"), newer);
        const std::string whole = contentsOf(scratch_ / "a/paper.drover");
        VERIFY_CONTAINS(
            messageOf([&] { loadStudy(scratch_.write("torn.drover", whole.substr(0, whole.find("[[kept]]")))); }),
            "cut short");
    }

    /// A limit on the size of files stops a save part way: by killing the process, or with an error as a full disk
    /// does.
    void aKillOrAFullDiskLeavesTheLastGoodFile() {
        const std::string good = contentsOf(scratch_ / "a/paper.drover");
        for (const bool kills : {true, false}) {
            const pid_t child = fork();
            if (child == 0) {
                const rlimit limit{2000, 2000};
                const rlimit noCore{0, 0};
                setrlimit(RLIMIT_FSIZE, &limit);
                setrlimit(RLIMIT_CORE, &noCore);
                std::signal(SIGXFSZ, kills ? SIG_DFL : SIG_IGN);
                tidyUpOnSignals();
                _exit(messageOf([&] { saveStudy({}, scratch_ / "a/paper.drover"); }).contains("cannot write it") ? 3
                                                                                                                 : 0);
            }
            int status = 0;
            waitpid(child, &status, 0);
            QVERIFY(kills ? WIFSIGNALED(status) : WEXITSTATUS(status) == 3);
            QCOMPARE(contentsOf(scratch_ / "a/paper.drover"), good);
            QVERIFY(std::ranges::none_of(std::filesystem::directory_iterator(scratch_ / "a"),
                                         [](const auto& entry) { return entry.path().extension() == ".tmp"; }));
        }
    }
};

const bool studyTest = enrol<StudyTest>();

} // namespace drover::test

#include "study_test.moc"
