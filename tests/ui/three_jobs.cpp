#include "tests/ui/three_jobs.h"

#include "analysis/stages/compare_stage.h"
#include "analysis/stages/fit_stage.h"
#include "analysis/stages/sweep_stage.h"
#include "analysis/study/study_file.h"
#include "analysis/sweep/sweep_statistics.h"
#include "analysis/video/player.h"
#include "core/sim/simulation.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/ui/hands.h"
#include "ui/controls/table_view.h"
#include "ui/document/document.h"

#include <nlohmann/json.hpp>

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
#include <QStatusBar>
#include <QTabBar>
#include <QTest>

namespace drover::test {
namespace {

std::shared_ptr<const SweepResults> runsOf(const Workbench& bench, const Sweep& sweep) {
    return bench.document.evaluator().fresh(sweepStage(sweep.name));
}

void saveStudyAs(Workbench& bench, const std::filesystem::path& file) {
    QVERIFY(bench.window.isWindowModified());
    bench.answering(file.parent_path() / file.stem(), [&] { bench.press(Qt::Key_S, Qt::ControlModifier); });
    QVERIFY(exists(file));
    QVERIFY(!bench.window.isWindowModified());
}

} // namespace

void findALaw(const std::filesystem::path& recording, const QString& scale, const std::string& verdict) {
    const Scratch scratch;
    Workbench bench;
    // It is far quicker than the network, which footage_test has in the window.
    if (recording.extension() == ".mp4") bench.document.set("video.method", "contrast");
    bench.answering(recording, [&] { bench.click("welcome.open"); });
    bench.settle();
    bench.photograph("job1-import");
    // The warning that lengths are not in metres leads to the scale.
    const QString warned = bench.find("videoNote")->isVisible() ? "videoNote" : "dataAnswer";
    QVERIFY(!bench.text(warned).contains("--"));
    bench.follow(warned, "import.scale");
    QVERIFY(bench.find("import.scale")->hasFocus());
    bench.type("import.scale", scale);
    bench.openPane("Quality");
    bench.type("clean.max_gap", "0.5");
    bench.settle();
    QCOMPARE(bench.document.data().units().length, "m");
    bench.openPane("Maps");
    VERIFY_CONTAINS(bench.find("analysis.cell")->toolTip(), " m");

    bench.photograph("job1-maps");
    bench.openPane("Checks");
    bench.settle();
    VERIFY_CONTAINS(bench.text("checksSentence"), "shifted in time");
    bench.photograph("job1-checks");
    bench.openPane("Law");
    VERIFY_CONTAINS(bench.text("law_verdict"), verdict);
    QTest::mouseClick(bench.find("law"), Qt::LeftButton);
    VERIFY_CONTAINS(bench.window.statusBar()->currentMessage(), "Moment 1 of");

    bench.photograph("job1-law");
    bench.exportFigure({}, scratch / "law.pdf", [&] {
        bench.click("width85");
        bench.tick("exportPanels", "Deviation on the ground");
        bench.photograph("job1-export");
    });
    VERIFY_CONTAINS(QString::fromLatin1(QByteArray::fromStdString(contentsOf(scratch / "law.pdf"))),
                    "/MediaBox [0 0 241"); // 85 mm in points
    for (const char* part : {"jackknife over", "Lengths were in m", "frames a second", "Maps give"})
        VERIFY_CONTAINS(contentsOf(scratch / "law_methods.txt"), part);
    for (const char* part : {"(a) Spread against local density.", "(b) Deviation on the ground."})
        VERIFY_CONTAINS(contentsOf(scratch / "law_caption.txt"), part);
    saveStudyAs(bench, scratch / "law v1.2.drover");
    QCOMPARE(runDrover({"run", scratch / "law v1.2.drover", "--figures", "pdf", "--out", scratch / "again"}).status, 0);
    QCOMPARE(contentsOf(scratch / "again/figures/law_b_numbers.csv"), contentsOf(scratch / "law_b_numbers.csv"));
}

void calibrateAndCompare(const std::filesystem::path& recording, const QString& evaluations,
                         const std::filesystem::path& study) {
    const Scratch scratch;
    Workbench bench;
    bench.drop(recording);
    bench.settle();
    bench.openPane("Fit");
    bench.choose("fitMethod", "Calibrate the chosen model");
    for (const char* trial : {"2", "5"}) bench.tick("fit.hold_out", trial);
    bench.type("calibrate.evaluations", evaluations);
    bench.click("fit");
    bench.settle();
    VERIFY_CONTAINS(bench.text("fitSentences"), "from the held-out ones (2, 5)");
    VERIFY_CONTAINS(bench.text("fitSentences"), "against constant noise");
    QVERIFY(bench.find("realView")->isVisible() && bench.find("simulatedView")->isVisible());
    bench.photograph("job2-calibrate");
    bench.document.unset("law.");
    bench.press(Qt::Key_Z, Qt::ControlModifier);
    QVERIFY(!bench.find<QLineEdit>("law.slope")->text().isEmpty());

    bench.click("next");
    bench.settle();
    VERIFY_CONTAINS(bench.text("compareSentence"), "A classifier");
    bench.photograph("job2-compare");
    for (const char* topic : {"Maps", "Neighbours and dog", "Paths and forecast", "Distributions"}) {
        bench.choose("compareTopic", topic);
        bench.photograph(QString("compare-") + topic[0]);
    }
    bench.exportFigure("compare0", scratch / "both.svg", [&] {
        bench.click("width175");
        bench.tick("exportPanels", "Both laws");
        bench.click("exportCopy");
        bench.photograph("job2-export");
    });
    for (const char* text : {">a</text>", ">b</text>"}) VERIFY_CONTAINS(contentsOf(scratch / "both.svg"), text);
    QVERIFY(contentsOf(scratch / "both.svg").find("<image") == std::string::npos &&
            !QGuiApplication::clipboard()->image().isNull());
    bench.choose("speed", "×5");
    bench.answering(scratch / "both.mp4", [&] { bench.press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier); });
    bench.settle();
    const double shareOfRecording = 5.0 / 25 * static_cast<double>(Player({scratch / "both.mp4"}).stillAt(0).frames) /
                                    (0.1 * static_cast<double>(bench.document.data().tracks().frames.size()));
    VERIFY_WITHIN(shareOfRecording, 0.005, 0.2); // only the clip on view
    saveStudyAs(bench, study);
    bench.settle();

    // The results come back with the study, and nobody has to ask for them.
    const auto summariesOf = [](const Document& document) {
        std::vector<std::string> summaries;
        for (const Chapter& chapter : document.results().chapters()) summaries.push_back(toText(summaryOf(chapter)));
        return summaries;
    };
    Workbench reopened;
    reopened.drop(study);
    reopened.settle();
    QVERIFY(reopened.document.evaluator().isFresh(fitStage("calibrate")) &&
            reopened.document.evaluator().isFresh(compareStage()));
    QCOMPARE(summariesOf(reopened.document), summariesOf(bench.document));
}

void learnTheRules(const std::filesystem::path& recording) {
    const Scratch scratch;
    Workbench bench;
    bench.drop(recording);
    bench.settle();
    for (int page = 0; page < 3; ++page) bench.click("next");
    bench.choose("fitMethod", "Learn the herd's rules");
    for (const char* trial : {"2", "5"}) bench.tick("fit.hold_out", trial);
    bench.click("fit");
    bench.settle();
    VERIFY_CONTAINS(bench.text("fitSentences"), "the held-out trials 2, 5");
    VERIFY_CONTAINS(bench.text("fitSentences"), "align with their neighbours");
    VERIFY_CONTAINS(bench.text("fitSentences"), "The noise");
    QCOMPARE(bench.document.simulated()->scenario.model().name, "network");
    QVERIFY(bench.find("realView")->isVisible() && bench.find("simulatedView")->isVisible());
    for (const char* topic : {"Against the real herd", "What was fitted"}) {
        bench.choose("fitTopic", topic);
        bench.photograph(QString("learn-") + topic[0]);
    }
    bench.exportFigure("fitted0", scratch / "rule.svg");
    saveStudyAs(bench, scratch / "rules.drover");
    bench.settle();
    QCOMPARE(runDrover({"run", scratch / "rules.drover", "--figures", "none", "--out", scratch / "study"}).status, 0);
    QCOMPARE(
        runDrover({"learn", recording, "--hold-out", "2,5", "--figures", "none", "--out", scratch / "command"}).status,
        0);
    for (const char* file : {"scenario.toml", "rules.csv", "summary.json"})
        QCOMPARE(contentsOf(scratch / "study/learn" / file), contentsOf(scratch / "command" / file));
}

void rankStrategies(const Scenario& sheep, const QString& replicates) {
    const Scratch scratch;
    std::string table;
    {
        Hands hands;
        hands.document.showScenario(sheep, "Use these sheep");
        hands.settle();
        hands.drawAFarm();
        hands.choose("dogs.strategy", "manual");
        hands.settle();
        QTRY_VERIFY(isFinite(hands.dog()));
        const Vec2 kennel = hands.dog();
        QTest::keyPress(hands.view, Qt::Key_Right);
        QTRY_VERIFY(hands.dog().x > kennel.x + 1);
        QTest::keyRelease(hands.view, Qt::Key_Right);

        hands.openPane("Sweeps");
        hands.choose("newSweep", "Of the present scenario");
        hands.choose("sweepKey1", "run.steps");
        hands.type("sweepValues1", "30, 3000");
        hands.type("sweep.replicates", replicates);
        QTRY_VERIFY(hands.text("sweepEstimate").startsWith(QString("%1 runs, about").arg(8 * replicates.toInt())));
        hands.click("runSweep");
        hands.settle();
        VERIFY_CONTAINS(hands.text("sweepSentence"), "reaches the goal in");
        QVERIFY(qobject_cast<QAbstractSpinBox*>(hands.window.focusWidget()) == nullptr);
        const auto results = runsOf(hands, hands.document.study().sweeps().at(0));
        table = toCsv(runsTable(*results));

        hands.photograph("job3-figures");
        auto* topics = hands.find<QTabBar>("sweepTopic");
        QTest::mouseClick(topics, Qt::LeftButton, {}, topics->tabRect(1).center());
        hands.click("onlyMisses");
        QTRY_VERIFY(hands.find<QAbstractButton>("onlyMisses")->text().contains('('));
        auto* runs = hands.find<TableView>("runs");
        const Scenario own = hands.document.study().scenario;
        const QModelIndex first = runs->model()->index(0, 0);
        const RunRow miss = *results->rows.at(first.data().toInt() - 1);
        QTest::mouseClick(runs->viewport(), Qt::LeftButton, {}, runs->visualRect(first).center());
        hands.settle();
        QCOMPARE(miss.outcome.success, false);
        Simulation replay(hands.document.running().scenario());
        while (replay.steps() < miss.outcome.steps) replay.step();
        QCOMPARE(replay.stateHash(), miss.stateHash);
        hands.photograph("job3-sweep");
        VERIFY_AT_LEAST(runs->visibleRegion().boundingRect().height(), 15 * runs->rowHeight(0));
        QVERIFY(hands.document.study().scenario == own && hands.document.running().scenario() != own);
        hands.click("endReplay");
        QCOMPARE(hands.document.running().scenario().strategy().name, "manual");
        create_directory(scratch / "here");
        saveStudyAs(hands, scratch / "here/pen.drover");
        QVERIFY(hands.window.close());
    }
    rename(scratch / "here", scratch / "there");
    QCOMPARE(runDrover({"run", scratch / "there/pen.drover", "--figures", "none", "--out", scratch / "again"}).status,
             0);
    Workbench bench;
    bench.drop(scratch / "there/pen.drover");
    bench.settle();
    const Sweep sweep = bench.document.study().sweeps().at(0);
    QCOMPARE(contentsOf(scratch / "again" / sweepStage(sweep.name).folder / "runs.csv"), table);

    QCOMPARE(toCsv(runsTable(*runsOf(bench, sweep))), table);
}

} // namespace drover::test
