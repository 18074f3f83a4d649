#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/herds.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QProcess>
#include <QTest>
#include <csignal>
#include <set>

namespace drover::test {

class WriterTest : public QObject {
    Q_OBJECT
    Scratch scratch_;
    std::string herd_ = scratch_.write("herd.csv", csvOf(plantedHerd({.law = {45, -8}, .frames = 50})));

    std::set<std::string> namesIn(const std::string& folder) const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(scratch_ / folder))
            names.insert(entry.path().filename());
        return names;
    }

    Finished into(const std::string& folder, std::vector<std::string> words,
                  const std::string& figures = "none") const {
        words.insert(words.end(), {"--out", scratch_ / folder, "--figures", figures, "--json"});
        if (words[0] == "simulate" || words[0] == "sweep") words.insert(words.end(), {"--set", "run.steps=10"});
        return runDrover(words);
    }

private Q_SLOTS:
    void anInputIsMovedAside() {
        const std::string own = "[herd]\ncount = 9 # my note\n";
        const Finished run = into("input", {"simulate", scratch_.write("input/scenario.toml", own)});
        QCOMPARE(run.status, 0);
        VERIFY_CONTAINS(run.errors, "is an input of this command, so it was moved aside to scenario.kept-1.toml");
        QCOMPARE(contentsOf(scratch_ / "input/scenario.kept-1.toml"), own);
        const std::string written = contentsOf(scratch_ / "input/scenario.toml");
        QCOMPARE(into("input", {"simulate", scratch_ / "input/scenario.toml", "--seed", "5"}).status, 0);
        QCOMPARE(contentsOf(scratch_ / "input/scenario.kept-2.toml"), written);
    }

    void onlyTheSameCommandsUntouchedOutputIsReplaced() {
        scratch_.write("mine/law.toml", "intercept = 1\n");
        QCOMPARE(into("mine", {"analyze", herd_}).status, 0);
        QCOMPARE(contentsOf(scratch_ / "mine/law.kept-1.toml"), "intercept = 1\n");

        const std::set<std::string> first = namesIn("mine");
        const std::string bins = contentsOf(scratch_ / "mine/bins.csv");
        QVERIFY(!into("mine", {"analyze", herd_, "--set", "analysis.bins=7"}).errors.contains("moved aside"));
        QVERIFY(namesIn("mine") == first && contentsOf(scratch_ / "mine/bins.csv") != bins);

        scratch_.write("mine/bins.csv", "edited");
        VERIFY_CONTAINS(into("mine", {"analyze", herd_}).errors, "has been edited");
        QCOMPARE(contentsOf(scratch_ / "mine/bins.kept-1.csv"), "edited");
    }

    void anotherCommandsFileIsKeptOnce() {
        const std::vector<std::string> sweep{"sweep", keptFile("0.1.0/sweep.toml"), "--set", "sweep.replicates=1"};
        QCOMPARE(into("both", {"analyze", herd_}).status, 0);
        const std::string cells = contentsOf(scratch_ / "both/cells.csv");
        VERIFY_CONTAINS(into("both", sweep).errors, "another command");
        QCOMPARE(contentsOf(scratch_ / "both/cells.kept-1.csv"), cells);
        QVERIFY(exists(scratch_ / "both/law.toml"));
        into("both", {"analyze", herd_});
        const std::set<std::string> names = namesIn("both");
        into("both", sweep);
        into("both", {"analyze", herd_});
        QCOMPARE(namesIn("both"), names);
    }

    void whatIsNoLongerWrittenIsRemovedUnlessItWasEdited() {
        QCOMPARE(into("twice", {"analyze", herd_}, "svg").status, 0);
        QVERIFY(exists(scratch_ / "twice/null_band.svg"));
        scratch_.write("twice/forms.svg", "edited");
        scratch_.write("twice/notes.svg", "mine");
        const std::vector<std::string> unchecked{"analyze", herd_, "--set", "analysis.checks=never"};
        into("twice", unchecked, "svg");
        into("once", unchecked, "svg");
        std::set<std::string> expected = namesIn("once");
        expected.insert({"forms.svg", "notes.svg"});
        QCOMPARE(namesIn("twice"), expected);
    }

    void resultsAmongTheDataAreNeverReadAsData() {
        for (const char* trial : {"data/a.csv", "data/b.csv", "nested/a/1.csv", "nested/b/1.csv"})
            scratch_.write(trial, csvOf(plantedHerd({.trials = 1, .frames = 20})));
        for (const auto& [data, out] : {std::pair{"data", "data"}, {"nested", "nested/results"}}) {
            const Finished first = into(out, {"analyze", scratch_ / data});
            QCOMPARE(first.status, 0);
            QCOMPARE(into(out, {"simulate", "pasture", "--like", scratch_ / data}).status, 0);
            QCOMPARE(into(out, {"analyze", scratch_ / data}).out, first.out);
        }
        film(flockToFilm(12, 12), {.size = {480, 360}}, scratch_ / "stills");
        const Finished first = into("stills", {"analyze", scratch_ / "stills"}, "png");
        QCOMPARE(first.status, 0);
        QCOMPARE(into("stills", {"analyze", scratch_ / "stills"}).out, first.out);
    }

    void aFolderOfResultsIsStillItsTracks() {
        into("run", {"simulate", "pasture"});
        const Finished first = into("run", {"analyze", scratch_ / "run"});
        QCOMPARE(first.json()["data"]["animals"].toInt(), 60);
        QCOMPARE(into("run", {"analyze", scratch_ / "run"}).out, first.out);
    }

    void anUnwritableFolderIsFoundBeforeTheData() {
        for (const char* command : {"analyze", "calibrate", "track", "convert"}) {
            const Finished run = runDrover({command, scratch_ / "absent.csv", "--out", herd_ + "/below"});
            QCOMPARE(run.status, 1);
            VERIFY_CONTAINS(run.errors, "cannot write there");
        }
    }

    void aSignalLeavesNoPartOfAResult() {
        for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGKILL}) {
            const std::string folder = "killed" + std::to_string(signal);
            QProcess process;
            process.start(droverProgram(), {"simulate", "vicsek", "--set", "run.steps=1000000", "--set",
                                            "run.record_every=1", "--out", asText((scratch_ / folder).string())});
            QTRY_VERIFY_WITH_TIMEOUT(exists(scratch_ / folder), 60'000); // it is made when tracks.csv is opened
            QTest::qWait(200);
            kill(static_cast<pid_t>(process.processId()), signal);
            QVERIFY(process.waitForFinished());
            QCOMPARE(process.exitStatus(), QProcess::CrashExit);
            // No program can tidy up after SIGKILL, so that leaves the hidden file that was being written.
            for (const auto& entry : std::filesystem::directory_iterator(scratch_ / folder))
                QVERIFY(signal == SIGKILL && entry.path().filename().string().starts_with(".drover-"));
        }
    }

    void aWarningHasACodeAndItsSetting() {
        const QJsonValue summary =
            runDrover({"inspect", scratch_.write("bare.csv", "frame,id,x,y\n0,a,1,1\n1,a,2,1\n"), "--json"}).json();
        QCOMPARE(summary["warning_details"].toArray().size(), summary["warnings"].toArray().size());
        QCOMPARE(summary["warning_details"][1]["text"], summary["warnings"][1]);
        QCOMPARE(summary["warning_details"][1]["code"].toString(), "time_in_frames");
        QCOMPARE(summary["warning_details"][1]["setting"].toString(), "import.fps");
    }
};

const bool writerTest = enrol<WriterTest>();

} // namespace drover::test

#include "writer_test.moc"
