#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"
#include "tests/ui/main_job.h"
#include "tests/ui/workbench.h"
#include "ui/figures/figure_view.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QSlider>

namespace drover::test {

class WindowTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::filesystem::path herd_ = scratch_.write("herd.csv", csvOf(plantedHerd({.law = {55, -8}, .frames = 50})));

private Q_SLOTS:
    void theMainJobOnAPlantedLaw() { doTheMainJob(herd_, "more where animals are loosely packed"); }

    void itOpensOnAMovingHerdAndALabelledSample() {
        Workbench bench;
        bench.settle();
        QTRY_VERIFY(bench.picture().scene.moment.step > 2);
        VERIFY_CONTAINS(bench.window.windowTitle(), "Built-in sample (simulated)");
        QCOMPARE(bench.document.data().analysis->law->verdict, Verdict::inverse);
        QVERIFY(bench.window.minimumSizeHint().width() <= 1366 && bench.window.minimumSizeHint().height() <= 700);
    }

    void theTransportPausesStepsSeeksAndResets() {
        Workbench bench;
        bench.choose("speed", "×20");
        QTRY_VERIFY(bench.picture().scene.moment.step > 100);
        bench.click("play");
        bench.click("step");
        QTest::qWait(100);
        const std::int64_t paused = bench.picture().scene.moment.step;
        QTest::qWait(100);
        QCOMPARE(bench.picture().scene.moment.step, paused);
        bench.press(Qt::Key_Period, Qt::ControlModifier);
        QTRY_COMPARE(bench.picture().scene.moment.step, paused + 1);
        bench.click("timeline");
        QVERIFY(bench.picture().scene.moment.step < paused / 4);
        bench.click("reset");
        QTRY_VERIFY(bench.picture().scene.moment.step == 0 && bench.picture().scene.moment.herd.size() == 60);
    }

    void controlsActOnTheRunningHerdAndCanBeUndone() {
        Workbench bench;
        QTRY_VERIFY(bench.picture().scene.moment.step > 2);
        bench.type("herd.flee_speed", "4.5");
        QTRY_COMPARE(bench.document.live().edits().size(), 2U);
        QCOMPARE(bench.document.live().edits()[1].scenario->traits().fleeSpeed, 4.5);
        QVERIFY(bench.document.live().edits()[1].step > 2);
        bench.type("herd.count", "25");
        QTRY_COMPARE(bench.picture().scene.moment.herd.size(), 25U);
        bench.find("simulatedView")->setFocus();
        bench.press(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(bench.picture().scene.moment.herd.size(), 60U);
        bench.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(bench.find<QDoubleSpinBox>("herd.flee_speed")->value(), 2.4);
    }

    void theSimulationsOwnRecordingCanBeAnalysedUnderATypedLaw() {
        Workbench bench;
        bench.type("law.intercept", "55");
        bench.type("law.slope", "-9");
        bench.settle();
        QVERIFY(bench.document.running().scenario().read<LawUse>().input());
        bench.choose("speed", "×100");
        QTRY_VERIFY_WITH_TIMEOUT(bench.picture().scene.moment.step > 300, 60'000);
        bench.openPane("Law");
        bench.choose("subject", "the running herd");
        bench.settle();
        QVERIFY(bench.document.shown().tracks().simulated && bench.document.shown().tracks().herdAnimals() == 60);
        VERIFY_CONTAINS(bench.text("law_verdict"), "The slope is");
        VERIFY_CONTAINS(bench.text("outcome"), "The target is 55° − 9 ρ");
        bench.openPane("Field");
        bench.type("herd.alignment", "5");
        QVERIFY(!bench.text("freshness").isEmpty());
    }

    void theMapsCanShowOccupancyAndItsFit() {
        Workbench bench;
        bench.settle();
        bench.openPane("Maps");
        bench.click("figure.classic");
        QCOMPARE(bench.find<FigureView>("densityMap")->figure().name, "occupancy_map");
        QVERIFY(bench.find("classicFit")->isVisible());
    }

    void cancelledWorkLeavesItsResultMarkedAsStale() {
        Workbench bench;
        bench.settle();
        const AnalysedRecording before = bench.document.data();
        bench.openPane("Maps");
        bench.type("analysis.cell", "4");
        bench.click("cancel");
        bench.settle();
        QCOMPARE(bench.text("freshness"), "Out of date");
        QVERIFY(bench.document.data() == before && !bench.find("apply_law")->isEnabled());
        bench.click("update");
        bench.settle();
        QCOMPARE(bench.text("freshness"), "");
        QCOMPARE(bench.document.data().analysis->ground.cellSize, 4.0);
    }

    void badInputGetsAMessageAndTheWindowKeepsWhatItHad() {
        Workbench bench;
        bench.drop(herd_);
        bench.settle();
        const Study study = bench.document.study();
        const AnalysedRecording data = bench.document.data();
        const std::vector<std::array<std::string, 3>> cases{
            {"a.csv", "", "the file is empty"},
            {"b.csv", "t,id,x\n0,1,2\n", "the column for y is missing"},
            {"c.csv", "t,x,y\n0,<b>1</b>,2\n", "found \"<b>1</b>\""},
            {"d.toml", "[herd]\ncuont = 3\n", "Did you mean \"herd.count\"?"},
            {"e.toml", "[herd]\ncount = -3\n", "from 0 to"},
            {"f.toml", "[herd]\nstart = [900, 1]\n", "Start of the herd"}};
        for (const auto& [name, text, cause] : cases) {
            bench.drop(scratch_.write(name, text));
            bench.settle();
            VERIFY_CONTAINS(bench.text("message"), cause);
            if (QWidget* dialog = QApplication::activeModalWidget()) QTest::keyClick(dialog, Qt::Key_Escape);
            QVERIFY(bench.document.study() == study && bench.document.data() == data);
        }
        bench.openPane("Maps");
        bench.type("analysis.cell", "-1");
        VERIFY_CONTAINS(bench.text("message"), "Cell on the ground is \"-1\"");

        Tracks still = plantedHerd({.frames = 10});
        std::ranges::fill(still.velocity, Vec2{});
        for (const auto& [tracks, cause] :
             {std::pair{still, "never moves"}, {plantedHerd({.animals = 2}), "only 2 animals"}}) {
            bench.drop(scratch_.write("odd.csv", csvOf(tracks)));
            bench.settle();
            VERIFY_CONTAINS(bench.text("message"), cause);
            QVERIFY(bench.document.study().scenario == study.scenario);
        }
    }
};

const bool windowTest = enrol<WindowTest>();

} // namespace drover::test

#include "window_test.moc"
