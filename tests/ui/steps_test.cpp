#include "analysis/stages/analysis_stage.h"
#include "tests/support/bouted_herd.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"
#include "tests/ui/workbench.h"
#include "ui/field/framing.h"
#include "ui/window/workspace_view.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAction>
#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>
#include <QRegularExpression>

namespace drover::test {

class StepsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::filesystem::path herd_ = scratch_.write("herd.csv", csvOf(plantedHerd({.law = {55, -8}, .frames = 50})));

    static QString pageOf(const Workbench& bench) {
        const std::optional<PageId> page = bench.window.findChild<WorkspaceView*>()->page();
        return page ? pageEntries()[static_cast<std::size_t>(*page)].title : QString();
    }

private Q_SLOTS:
    void nextLeadsThroughTheStepsAndEachSaysItsState() {
        Workbench bench;
        QVERIFY(bench.find("welcome.sample")->isVisible());
        bench.drop(herd_);
        bench.settle();
        QStringList seen{pageOf(bench)};
        QVERIFY(bench.find("import.scale")->isVisible() && !bench.find("dogs.strategy")->isVisible());
        for (int i = 0; i < 7; ++i) {
            bench.click("next");
            seen.append(pageOf(bench));
        }
        QCOMPARE(seen.join(", "), "Recording, Law, Checks, Fit, Comparison, Field, Best dogs, Sweeps");
        QVERIFY(!bench.find("import.scale")->isVisible() && bench.find("dogs.strategy")->isVisible());
        VERIFY_CONTAINS(bench.find("step.Data")->accessibleDescription(), "herd.csv");
        VERIFY_CONTAINS(bench.find("step.Law")->accessibleDescription(), "Inverse law");
    }

    void openingAPageChangesNoStep() {
        Workbench bench;
        bench.drop(herd_);
        bench.settle();
        const QString before = bench.find("step.Law")->accessibleDescription();
        QVERIFY(bench.document.evaluator().isFresh(checksStage()));
        bench.openPane("Checks");
        bench.settle();
        QCOMPARE(bench.find("step.Law")->accessibleDescription(), before);
        QVERIFY(bench.find("ruledOut")->isVisible());
        VERIFY_CONTAINS(bench.text("checksSentence"), "in four cases of five");
        bench.photograph("checks");
    }

    void statesAreShownUnderTheTimelineAndOnTheAnimals() {
        Workbench bench;
        bench.drop(scratch_.write("bouts.csv", BoutedHerd{.frames = 300}.table()));
        bench.settle();
        bench.openPane("States");
        bench.click("showReal");
        bench.settle();
        VERIFY_CONTAINS(bench.text("statesSentence"), "2 states: standing");
        bench.choose("colourBy", "State");
        QTRY_COMPARE(bench.picture("realView").shading.size(), 10U);
        QWidget* strip = bench.find("stateStrip");
        QVERIFY(strip->isVisible());
        QTest::mouseClick(strip, Qt::LeftButton, {}, {strip->width() * 9 / 10, 5});
        QTRY_VERIFY(bench.picture("realView").scene.note.startsWith("Trial 6"));
        bench.photograph("states");
    }

    void theShortcutsCountTheTabsOfEachStep() {
        Workbench bench;
        QStringList seen;
        for (const auto& [step, tabs] : {std::pair{Qt::Key_F6, 4}, {Qt::Key_F7, 7}, {Qt::Key_F8, 2}, {Qt::Key_F9, 3}}) {
            bench.press(step);
            for (int tab = 0; tab < tabs; ++tab) {
                bench.press(static_cast<Qt::Key>(Qt::Key_1 + tab), Qt::AltModifier);
                seen.append(pageOf(bench));
            }
        }
        QCOMPARE(seen.join(", "), "Recording, Footage, Tracks, Quality, Law, Maps, Checks, States, Trials, Animals, "
                                  "Time, Fit, Comparison, Field, Best dogs, Sweeps");
        std::set<QKeySequence> taken;
        for (const QAction* action : bench.window.findChildren<QAction*>())
            for (const QKeySequence& keys : action->shortcuts())
                QVERIFY2(taken.insert(keys).second, qPrintable(keys.toString()));
    }

    void partsHideAndAFigureFillsTheWindowZoomsAndIsRead() {
        Workbench bench;
        bench.settle();
        bench.click("welcome.sample");
        bench.press(Qt::Key_B, Qt::ControlModifier);
        QVERIFY(!bench.find("analysis.bins")->isVisible());
        QTest::mouseClick(bench.find("law")->findChild<QWidget*>("enlarge"), Qt::LeftButton);
        auto* large = bench.find<FigureView>("enlarged");
        QTRY_VERIFY(large->isVisible() && large->width() > 1300);

        const FitPoint bin = bench.document.data().analysis->law->points.at(4);
        const QPoint at = large->pixelOf({bin.density, bin.spread}).toPoint();
        QTest::mouseMove(bench.window.windowHandle(), large->mapTo(&bench.window, at));
        QTRY_VERIFY(large->findChild<QLabel*>("reading")->text().contains("Circular spread (°): " +
                                                                          asText(rounded(bin.spread))));
        bench.photograph("enlarged");
        const auto width = [&] { return large->pixelOf({1, 0}).x() - large->pixelOf({0, 0}).x(); };
        const double whole = width();
        QTest::mousePress(large, Qt::LeftButton, {}, at - QPoint(60, 40));
        QTest::mouseMove(large, at + QPoint(60, 40));
        QTest::mouseRelease(large, Qt::LeftButton, {}, at + QPoint(60, 40));
        VERIFY_AT_LEAST(width(), 8 * whole);
        QTest::mouseDClick(large, Qt::LeftButton, {}, at);
        QCOMPARE(width(), whole);
        bench.press(Qt::Key_Escape);
        QVERIFY(!large->isVisible() && bench.find("law")->isVisible());
    }

    void aTrialIsChosenAndAnimalsWithNoDogArePlainMarks() {
        Workbench bench;
        bench.drop(herd_);
        bench.settle();
        bench.click("play");
        bench.choose("trial", "Trial 3");
        VERIFY_CONTAINS(bench.picture("realView").scene.note, "Trial 3");
        QTest::mouseClick(bench.find("clipStrip"), Qt::LeftButton, {}, {12, 4});
        QCOMPARE(bench.find<QComboBox>("trial")->currentText(), "Trial 1");
        QVERIFY(bench.picture("realView").backdrop.habitat == Habitat::neutral);
        bench.photograph("plain");
        bench.choose("figure.marks", "sheep");
        QVERIFY(bench.picture("realView").backdrop.habitat == Habitat::pasture);
    }

    void theViewHoldsTheDogOrPointsToIt() {
        Scene scene{.moment = {.herd = {{.position = {0, 0}}, {.position = {1, 0}}}, .dogs = {{.position = {0.5, 7}}}}};
        Camera camera{{}, 20, {400, 200}};
        camera.centre = centreToFollow(scene.moment, {}, camera);
        QVERIFY(pointersOf(scene, {}, camera).empty());
        scene.moment.dogs[0].position = {0.5, 50};
        camera.centre = centreToFollow(scene.moment, {}, camera);
        const Pointer pointer = pointersOf(scene, {}, camera).at(0);
        QVERIFY(pointer.toDog && pointer.words == "dog, 50 m" && pointer.tip.y() < 10);
    }

    void automaticValuesSayWhatTheyCameTo() {
        Workbench bench;
        bench.settle();
        QCOMPARE(bench.find<QLineEdit>("analysis.cell")->placeholderText(),
                 "auto: " + asText(rounded(bench.document.data().analysis->ground.cellSize)));
        QCOMPARE(bench.find<QLineEdit>("clean.max_speed")->placeholderText(), "no limit");
    }

    void messagesNameLabelsAndNoKeysOrFlags() {
        LinkedText text;
        const auto shown = [&](const char* message) {
            text.showText(message, studyParameters());
            return text.plainText();
        };
        QCOMPARE(shown("Give the frame rate (--fps)."), "Give the frame rate (Frame rate).");
        QCOMPARE(shown("To cut there, give --set clean.max_speed=3.5."), "To cut there, set Cut above speed to 3.5.");
        QCOMPARE(shown("Name it with --columns x=NAME (import.columns)."), "Name it, by setting Columns to x=NAME.");
        QCOMPARE(shown("data/import.fps: <b>\"import.fps\"</b> in herd.csv"),
                 "data/import.fps: <b>\"import.fps\"</b> in herd.csv");

        Workbench bench;
        bench.settle();
        bench.document.edit("Add", [](Study& study) { study.add({"some", study.scenario}); });
        const QRegularExpression raw(
            R"(\b(herd|dogs|analysis|import|video|clean|law|goal|field|run|figure|sweep|calibrate)\.[a-z]|[a-z]_[a-z]|--[a-z]|not set|\bdetect\b)");
        for (const PageEntry& page : pageEntries()) bench.openPane(page.title);
        for (const QWidget* widget : bench.window.findChildren<QWidget*>()) {
            const auto* linked = dynamic_cast<const LinkedText*>(widget);
            QStringList words{linked != nullptr ? linked->plainText() : widget->property("text").toString(),
                              widget->property("placeholderText").toString()};
            if (const auto* list = qobject_cast<const QComboBox*>(widget))
                for (int i = 0; i < list->count(); ++i) words.append(list->itemText(i));
            QVERIFY2(!words.join(' ').contains(raw), qPrintable(words.join(' ')));
        }
    }

    void aSettingToVaryIsFoundByTyping() {
        Workbench bench;
        bench.openPane("Sweeps");
        bench.choose("newSweep", "Of the present scenario");
        bench.activate();
        auto* list = bench.find<QComboBox>("sweepKey1");
        list->setFocus();
        QTest::keyClicks(list, "gate");
        QTRY_VERIFY(list->completer()->popup()->isVisible());
        QTest::keyClick(list->completer()->popup(), Qt::Key_Down);
        QTest::keyClick(list->completer()->popup(), Qt::Key_Return);
        QTRY_COMPARE(bench.document.study().sweeps().at(0).axes.back().key, "field.gate_width");
    }
};

const bool stepsTest = enrol<StepsTest>();

} // namespace drover::test

#include "steps_test.moc"
