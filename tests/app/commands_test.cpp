#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QProcess>
#include <QXmlStreamReader>

namespace drover::test {

class CommandsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::string herd_ = scratch_.write("herd.csv", csvOf(plantedHerd({.law = {45, -8}, .frames = 50})));

    static bool hasNaN(const std::filesystem::path& folder) {
        return std::ranges::any_of(std::filesystem::directory_iterator(folder), [](const auto& entry) {
            const QString text = QString::fromStdString(contentsOf(entry.path()));
            return entry.path().extension() != ".png" &&
                   text.contains(QRegularExpression("\\b(nan|inf)\\b", QRegularExpression::CaseInsensitiveOption));
        });
    }

private Q_SLOTS:
    void everyCommandExplainsItself() {
        for (const char* command : {"demo", "inspect", "convert", "analyze", "simulate", "track", "render", "compare",
                                    "fit", "learn", "calibrate", "sweep", "run", "list", "reference"}) {
            VERIFY_CONTAINS(runDrover({"--help"}).out, command);
            const Finished help = runDrover({command, "--help"});
            QCOMPARE(help.status, 0);
            for (const char* part : {"--json", "--threads", "--set", "Example:"}) VERIFY_CONTAINS(help.out, part);
        }
        VERIFY_CONTAINS(runDrover({"list", "settings"}).out, "herd.flee_speed = 2.4 m/s  [0.1 to 10]");
        QCOMPARE(runDrover({"list", "herds", "--json"}).json()["herds"][0]["name"].toString(), "pasture");
    }

    void theSettingsPageIsCurrent() {
        QVERIFY2(runDrover({"reference", "settings"}).out.toStdString() ==
                     contentsOf(keptFile("../../docs/settings.md")),
                 "Run: build/drover reference settings > docs/settings.md");
    }

    void bashCompletesCommandsFlagsAndKeys() {
        const std::string script = scratch_.write("completion", runDrover({"reference", "bash"}).out.toStdString());
        const auto completed = [&](const QStringList& words) {
            QProcess bash;
            bash.start(
                "bash",
                QStringList{
                    "-c",
                    R"(source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _drover; echo -n "${COMPREPLY[*]}")",
                    QString::fromStdString(script), droverProgram()} +
                    words);
            bash.waitForFinished();
            return bash.readAllStandardOutput();
        };
        QCOMPARE(completed({"cal"}), "calibrate");
        QCOMPARE(completed({"calibrate", "--ho"}), "--hold-out");
        QCOMPARE(completed({"simulate", "vi"}), "vicsek");
        QCOMPARE(completed({"analyze", "--set", "analysis.wi"}), "analysis.window=");
        VERIFY_CONTAINS(runDrover({"reference", "man"}).out, R"(\-\-hold\-out)");
    }

    void aMapsSvgIsWellFormedClippedAndAllVectorsButForASmoothMap() {
        for (const auto& [smooth, pictures] : {std::pair{"figure.smooth=false", 0}, {"figure.smooth=true", 1}}) {
            QCOMPARE(runDrover({"analyze", herd_, "--set", "analysis.checks=never", "--set", smooth, "--figures", "svg",
                                "--out", scratch_ / smooth})
                         .status,
                     0);
            QXmlStreamReader reader(QByteArray::fromStdString(contentsOf(scratch_ / smooth / "deviation_map.svg")));
            QStringList elements;
            while (!reader.atEnd())
                if (reader.readNext() == QXmlStreamReader::StartElement) elements.append(reader.name().toString());
            QVERIFY(!reader.hasError() && elements.count("clipPath") == 1 && elements.contains("text"));
            QCOMPARE(elements.count("image"), pictures);
        }
    }

    void everyRunDrawsTheSameFigures() {
        for (const char* run : {"run1", "run2", "run3"}) {
            QCOMPARE(runDrover({"analyze", herd_, "--set", "analysis.checks=never", "--figures", "svg", "--out",
                                scratch_ / run})
                         .status,
                     0);
            for (const auto& entry : std::filesystem::directory_iterator(scratch_ / "run1"))
                if (entry.path().extension() == ".svg")
                    QVERIFY2(contentsOf(entry.path()) == contentsOf(scratch_ / run / entry.path().filename()),
                             entry.path().c_str());
        }
    }

    void aCalibratedScenarioRunsLikeItsRecording() {
        QCOMPARE(runDrover({"calibrate", herd_, "--hold-out", "2", "--set", "calibrate.evaluations=16", "--set",
                            "calibrate.replicates=3", "--figures", "none", "--out", scratch_ / "fitted"})
                     .status,
                 0);
        const Finished like = runDrover({"simulate", scratch_ / "fitted/scenario.toml", "--like", herd_, "--figures",
                                         "none", "--out", scratch_ / "like"});
        QVERIFY2(like.status == 0, qPrintable(like.errors));
        VERIFY_CONTAINS(contentsOf(scratch_ / "like/scenario.toml"), R"(boundary = "open")");
        const Finished both = runDrover({"compare", herd_, scratch_ / "like/tracks.csv", "--json", "--figures", "none",
                                         "--out", scratch_ / "both"});
        QVERIFY(both.json()["distances"]["five_measure"].toDouble() > 0);
    }

    void theDemoRecoversItsPlantedLawAndSaysThatItIsSimulated() {
        const Finished demo = runDrover({"demo", "--out", scratch_ / "demo", "--json"});
        QCOMPARE(demo.status, 0);
        QVERIFY(demo.json()["data"]["simulated"].toBool());
        QCOMPARE(demo.json()["law"]["verdict"].toString(), "inverse");
        QVERIFY(!demo.json()["law"]["provisional"].toBool());
        VERIFY_WITHIN(demo.json()["cell_law"]["cells"].toInt(), 500, 1e4);
        for (const int end : {0, 1})
            VERIFY_NEAR(demo.json()["feedback"]["achieved"]["excess"][end].toDouble(99), 0.0, 3);
        for (const char* file : {"summary.json", "analyze/deviation_map.png", "analyze/law.toml", "simulate/tracks.csv",
                                 "simulate/feedback.png"})
            QVERIFY2(exists(scratch_ / "demo" / file), file);
    }

    void analyzeWritesTheSameAtAnyThreadCount() {
        const Finished one = runDrover({"analyze", "--set", "figure.scale=log", herd_, "--threads", "1", "--json",
                                        "--out", scratch_ / "1", "--figures", "png,pdf,svg"});
        QCOMPARE(runDrover({"analyze", herd_, "--threads", "2", "--out", scratch_ / "2", "--figures", "none"}).status,
                 0);
        QCOMPARE(one.out.toStdString(), contentsOf(scratch_ / "1/summary.json"));
        for (const char* file : {"summary.json", "law.toml", "cell_law.toml", "cells.csv", "bins.csv", "frames.csv"})
            QCOMPARE(contentsOf(scratch_ / "1" / file), contentsOf(scratch_ / "2" / file));
        QVERIFY(contentsOf(scratch_ / "1/law.png").starts_with("\x89PNG") &&
                contentsOf(scratch_ / "1/law.pdf").starts_with("%PDF"));
        for (const char* words : {"The simulated data are", "(herd.csv)"})
            VERIFY_CONTAINS(contentsOf(scratch_ / "1/deviation_map.svg"), words);
        QCOMPARE(contentsOf(scratch_ / "1/law_numbers.csv"), contentsOf(scratch_ / "1/bins.csv"));
        QVERIFY(!exists(scratch_ / "2/law.png"));
    }

    void simulateWritesTheSameAtAnyThreadCountAndFromItsOwnScenario() {
        const std::string law = scratch_.write("typed.toml", "intercept = 60\nslope = -5\n");
        const auto run = [&](const std::string& scenario, const std::string& threads, const std::string& out) {
            return runDrover({"simulate", scenario, "--like", herd_, "--law", law, "--threads", threads, "--figures",
                              "none", "--out", scratch_ / out})
                .status;
        };
        QCOMPARE(run("pasture", "1", "a"), 0);
        QCOMPARE(run("pasture", "2", "b"), 0);
        QCOMPARE(run(scratch_ / "a/scenario.toml", "2", "c"), 0);
        for (const char* file : {"summary.json", "tracks.csv", "scenario.toml"})
            for (const char* other : {"b", "c"})
                QVERIFY2(contentsOf(scratch_ / "a" / file) == contentsOf(scratch_ / other / file), file);
    }

    void aMissedGoalIsStillDone() {
        const Finished run =
            runDrover({"simulate", "pasture", "--set", "run.steps=10", "--set", "run.record_every=0", "--json"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.json()["outcome"]["success"], QJsonValue(false));
        QCOMPARE(run.json()["outcome"]["steps"].toInt(), 10);
        QVERIFY(run.json()["law"].isNull());
    }

    void convertAndInspectAgree() {
        const std::string raw = scratch_.write("raw.txt", "0 a 10 20\n1 a 11 20\n");
        QCOMPARE(runDrover({"convert", raw, "--columns", "frame=1,id=2,x=3,y=4", "--fps", "2", "--scale", "0.5",
                            "--out", scratch_ / "t.csv"})
                     .status,
                 0);
        QCOMPARE(contentsOf(scratch_ / "t.csv"), "trial,clip,frame,t,id,role,x,y,vx,vy,length_unit\n1,1,0,0,a,sheep,5,"
                                                 "10,,,m\n1,1,1,0.5,a,sheep,5.5,10,,,m\n");
        QCOMPARE(runDrover({"inspect", scratch_ / "t.csv", "--json"}).json()["data"]["observations"].toInt(), 2);
        VERIFY_CONTAINS(runDrover({"inspect", scratch_ / "t.csv"}).out, "2 a second");
    }

    void faultsHaveTheirStatusAndTheirCause() {
        const std::vector<std::tuple<std::vector<std::string>, int, std::string>> cases{
            {{"analyze", scratch_.write("empty.csv", "")}, 1, "empty.csv: the file is empty"},
            {{"analyze", scratch_ / "absent.csv"}, 1, "absent.csv: there is no such file"},
            {{"analyze", herd_, "--out", herd_ + "/below"}, 1, "cannot write"},
            {{"simulate", scratch_.write("bad.toml", "[herd]\ncount = -4\n")}, 1, "bad.toml, line 2: herd.count is -4"},
            {{"analyze"}, 2, "needs DATA"},
            {{"analyse", herd_}, 2, "Did you mean \"analyze\"?"},
            {{"analyze", herd_, "--cel", "2"}, 2, "Did you mean \"--cell\"?"},
            {{"analyze", herd_, "--cell", "-2"}, 2, "analysis.cell"},
            {{"analyze", herd_, "--figures", "jpg"}, 2, "png, pdf, svg"},
            {{"analyze", herd_, "--set", "analysis.neighbors=4"}, 2, "Did you mean \"analysis.neighbours\"?"},
            {{"simulate", "pastur"}, 2, "Did you mean \"pasture\"?"},
            {{"convert", herd_, "--out", herd_}, 2, "would be replaced"},
            {{}, 2, "no display"}};
        for (const auto& [arguments, status, cause] : cases) {
            const Finished run = runDrover(arguments);
            VERIFY_CONTAINS(run.errors, cause);
            QCOMPARE(run.status, status);
            QCOMPARE(run.out, "");
        }
    }

    void whatCannotBeComputedIsNullWithAWarning() {
        Tracks still = plantedHerd({.frames = 10});
        std::ranges::fill(still.velocity, Vec2{});
        for (const auto& [tracks, cause] :
             {std::pair{still, "never moves"}, {plantedHerd({.animals = 2}), "only 2 animals"}}) {
            QCOMPARE(runDrover({"analyze", herd_, "--figures", "none", "--out", scratch_ / "odd"}).status, 0);
            scratch_.write("odd/cell_law.toml", "intercept = 52\nslope = -9\n");
            const Finished run =
                runDrover({"analyze", scratch_.write("odd.csv", csvOf(tracks)), "--json", "--out", scratch_ / "odd"});
            QCOMPARE(run.status, 0);
            QVERIFY(run.json()["law"].isNull() && run.json()["cell_law"].isNull());
            VERIFY_CONTAINS(run.errors, cause);
            QVERIFY(!hasNaN(scratch_ / "odd") && !exists(scratch_ / "odd/law.toml"));
            QVERIFY2(exists(scratch_ / "odd/cell_law.toml"), "a law that was typed by hand is kept");
        }
    }
};

const bool commandsTest = enrol<CommandsTest>();

} // namespace drover::test

#include "commands_test.moc"
