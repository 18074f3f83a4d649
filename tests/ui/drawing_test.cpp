#include "core/sim/scenario_file.h"
#include "core/sim/scenario_settings.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"
#include "tests/ui/hands.h"
#include "tests/ui/workbench.h"
#include "ui/figures/figure_view.h"

#include <QAction>
#include <QMenuBar>
#include <QStatusBar>

namespace drover::test {

class DrawingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFenceThatEndsBesideAWallIsJoinedToIt() {
        Hands hands;
        const double height = readSettings<FieldSettings>(hands.document.study().scenario.complete()).height.value();
        hands.click("tool.fence");
        hands.tap({45, 0.4});
        hands.tap({45, height - 0.4});
        hands.press(Qt::Key_Return);
        QCOMPARE(hands.field().fences.at(0).corners.front().y, 0.0);
        QCOMPARE(hands.field().fences.at(0).corners.back().y, height);
        QCOMPARE(hands.field().gates.size(), 1U);
    }

    void anArenaIsDrawnCorrectedAndErased() {
        Hands hands;
        hands.click("tool.roundArena");
        hands.stroke({{55, 40}, {80, 40}});
        VERIFY_NEAR(std::get<Circle>(hands.field().arena.at(0)).radius, 25, 0.5);
        QTRY_VERIFY(hands.picture().scene.moment.herd.size() == 60 &&
                    !hands.picture().backdrop.field->layout().arena.empty());
        for (const Snapshot::Sheep& sheep : hands.picture().scene.moment.herd)
            VERIFY_AT_MOST(length(sheep.position - Vec2{55, 40}), 25.5);
        hands.photograph("arena");

        hands.click("tool.arena");
        for (const Vec2 corner : Outline{{10, 5}, {85, 5}, {85, 65}, {10, 65}}) hands.tap(corner);
        hands.press(Qt::Key_Return);
        hands.click("tool.move");
        hands.stroke({{10, 65}, {5, 68}});
        QCOMPARE(hands.field().arena.size(), 1U);
        VERIFY_NEAR(std::get<Area>(hands.field().arena[0]).corners[3].x, 5, 0.5);
        hands.click("tool.erase");
        hands.tap({60, 15});
        QCOMPARE(hands.field().arena.size(), 1U);
        hands.tap({60, 5});
        QVERIFY(hands.field().arena.empty());
    }

    void aFieldIsDrawnHerdedUndoneAndSaved() {
        Hands hands;
        const Scenario before = hands.document.study().scenario;
        hands.click("tool.fence");
        hands.tap({45, -2});
        hands.tap({45, 74});
        hands.press(Qt::Key_Return);
        QCOMPARE(hands.field().gates.size(), 1U); // or the herd could not reach its goal
        hands.click("tool.erase");
        hands.tap({45, 36});
        VERIFY_CONTAINS(hands.text("message"), "no way from the herd");
        hands.press(Qt::Key_Z, Qt::ControlModifier);
        hands.tap({72, 54});
        QCOMPARE(hands.goal().kind, GoalKind::none);
        hands.click("tool.fence");
        hands.tap({45, -2});
        QTest::mouseDClick(hands.view, Qt::LeftButton, {}, hands.at({45, 74}));
        hands.click("tool.gate");
        hands.tap({45, 36});
        hands.click("tool.pen");
        hands.stroke({{65, 28}, {85, 46}});
        hands.click("tool.rock");
        hands.stroke({{20, 55}, {24, 55}});
        hands.click("tool.polygon");
        for (const Vec2 corner : Outline{{55, 5}, {65, 5}, {60, 14}}) hands.tap(corner);
        hands.press(Qt::Key_Return);
        hands.click("tool.sheep");
        hands.tap({30, 10});
        hands.click("tool.dog");
        hands.tap({5, 30});
        QVERIFY(hands.field().fences.size() == 1 && hands.field().gates.size() == 2 &&
                hands.field().obstacles.size() == 2);
        VERIFY_NEAR(std::get<Circle>(hands.field().obstacles[0]).radius, 4, 0.4);
        QTRY_VERIFY(hands.picture().scene.moment.herd.size() == 61 && hands.picture().scene.moment.dogs.size() == 2);

        hands.click("tool.move");
        hands.stroke({{75, 37}, {77, 40}});
        VERIFY_NEAR(hands.field().gates[1].centre.x, 67, 0.5);
        hands.stroke({{60, 14}, {60, 18}});
        VERIFY_NEAR(std::get<Area>(hands.field().obstacles[1]).corners[2].y, 18, 0.5);
        VERIFY_NEAR(std::get<Area>(hands.field().obstacles[1]).corners[0].y, 5, 0.5);
        hands.tap({20, 55});
        hands.press(Qt::Key_Delete);
        QCOMPARE(hands.field().obstacles.size(), 1U);
        hands.click("tool.look");
        hands.choose("speed", "×100");
        QTRY_VERIFY_WITH_TIMEOUT(hands.picture().scene.note.startsWith("Penned in"), 60'000);

        const Scratch scratch;
        const Settings drawn = hands.document.study().scenario.complete();
        hands.answering(scratch / "mine.toml", [&] { hands.press(Qt::Key_S, Qt::ControlModifier | Qt::AltModifier); });
        const int edits = hands.document.undoStack().count();
        for (int i = 0; i < edits; ++i) hands.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(hands.document.study().scenario == before);
        for (int i = 0; i < edits; ++i) hands.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(hands.document.study().scenario.complete() == drawn);
        hands.choose("scenario", "reef");
        hands.drop(scratch / "mine.toml");
        QVERIFY(hands.document.study().scenario.complete() == drawn);
    }

    void goalsAreDrawn() {
        Hands hands;
        hands.click("tool.goal");
        hands.tap({60, 20});
        VERIFY_WITHIN(length(*hands.goal().position - Vec2{60, 20}), 0, 0.3);
        hands.stroke({{40, 30}, {40, 60}});
        QVERIFY(hands.goal().kind == GoalKind::direction && hands.goal().direction == 90);
        hands.click("tool.path");
        hands.stroke({{25, 25}, {40, 45}, {55, 25}, {70, 45}});
        QVERIFY(hands.goal().kind == GoalKind::path && hands.goal().path.corners.size() == 4);
    }

    void aPathAcrossAFenceIsLedRoundIt() {
        Hands hands;
        hands.click("tool.fence");
        hands.tap({45, 25});
        hands.tap({45, 45});
        hands.press(Qt::Key_Return);
        hands.click("tool.path");
        hands.stroke({{30, 35}, {40, 35}, {50, 35}, {60, 35}});
        VERIFY_CONTAINS(hands.window.statusBar()->currentMessage(), "goes round");
        const std::vector<Vec2> corners = hands.goal().path.corners;
        VERIFY_WITHIN(length(corners.back() - Vec2{60, 35}), 0, 0.5);
        QVERIFY(std::ranges::any_of(corners, [](Vec2 corner) { return std::abs(corner.y - 35) > 10; }));
    }

    void paddocksIsPlayedByKeysAndMouseAndThenAnalysed() {
        Hands hands;
        hands.choose("scenario", "paddocks");
        QTRY_VERIFY(hands.picture().scene.note.contains("0 of 24 penned"));
        VERIFY_CONTAINS(hands.picture().scene.note, "0:0");
        const auto speed = [&] { return length(hands.picture().scene.moment.dogs[0].velocity); };
        hands.activate();
        QVERIFY(hands.view->hasFocus());
        QTest::keyPress(hands.view, Qt::Key_D);
        QTRY_VERIFY(hands.dog().x > 36);
        VERIFY_NEAR(speed(), 2.52, 0.01);
        QTest::keyPress(hands.view, Qt::Key_Shift);
        QTRY_VERIFY(speed() > 6);
        QTest::keyRelease(hands.view, Qt::Key_Shift);
        QTest::keyRelease(hands.view, Qt::Key_D);
        QTRY_COMPARE(speed(), 0.0);
        hands.choose("speed", "×10");
        hands.activate();
        hands.tap({30, 22});
        QTRY_VERIFY(length(hands.dog() - Vec2{30, 22}) < 0.3);

        const std::vector<LiveRun::Edit> log = hands.document.live().edits();
        const LiveRun::Shot last = hands.document.live().snapshots().back();
        Simulation replay(*log[0].scenario);
        for (auto edit = log.begin() + 1; replay.steps() < last->step; replay.step())
            if (edit != log.end() && edit->step == replay.steps()) replay.handle(*(edit++)->handling);
        QVERIFY(replay.snapshot().herd[0].position == last->herd[0].position);

        hands.press(Qt::Key_F5);
        hands.settle();
        QVERIFY(hands.document.shown().tracks().herdAnimals() == 24 && hands.document.shown().analysis->law);
    }

    void everyScenarioRunsWithLivePlots() {
        Hands hands;
        hands.openPane("Field");
        for (const BuiltInScenario& builtIn : builtInScenarios()) {
            hands.choose("scenario", asText(builtIn.name));
            const auto count = static_cast<std::size_t>(loadScenario(builtIn.name).read<HerdSettings>().count);
            if (hands.document.running().isPlayedByHand()) QTest::keyClick(hands.view, Qt::Key_Up);
            QTRY_VERIFY(hands.picture().scene.moment.step > 1 && hands.picture().scene.moment.herd.size() == count);
            QCOMPARE(hands.text("message"), "");
        }
        const auto rows = [&] { return hands.find<FigureView>("live0")->figure().numbers().rows; };
        QTRY_VERIFY(rows().size() > 3 && std::get<double>(rows()[0][2]) > 150);
        QVERIFY(std::get<double>(rows()[0][2]) < 170);
    }
};

const bool drawingTest = enrol<DrawingTest>();

} // namespace drover::test

#include "drawing_test.moc"
