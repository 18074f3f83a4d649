#include "analysis/stages/read_stage.h"
#include "analysis/study/study_file.h"
#include "analysis/video/player.h"
#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/herds.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/ui/workbench.h"

namespace drover::test {

class FootageTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Tracks flock_ = flockToFilm(15, 40);
    std::filesystem::path clip_ = scratch_ / "flight.mp4";
    std::vector<Vec2> pixels_ = film(flock_, {}, clip_);

    static std::int64_t framesIn(const std::filesystem::path& clip) { return Player({clip}).stillAt(0).frames; }

    static QPoint placeOf(const FieldView& view, Vec2 pixel) {
        const QPointF ground = view.picture().footage.toGround.map(QPointF(pixel.x, pixel.y));
        return view.camera().toPixel({ground.x(), ground.y()}).toPoint();
    }

    /// As a click on a flag does.
    static void showFrame(Workbench& bench, std::int64_t frame) {
        Q_EMIT bench.document.momentWanted(static_cast<double>(frame) / 10);
        QTRY_VERIFY(!bench.document.footage().isFetching() && bench.picture("realView").footage.still &&
                    bench.picture("realView").footage.still->number == frame);
    }

private Q_SLOTS:
    void tracksAreMendedOnTheFootageWithoutTrackingItAgain() {
        Workbench bench;
        bench.drop(clip_);
        bench.settle();
        auto* view = bench.find<FieldView>("realView");
        const auto tracking = bench.document.evaluator().fresh(trackingStage("flight"));
        const std::string before = csvOf(bench.document.data().tracks());
        const auto inView = [&] { return view->picture().scene.tracked.size(); };
        const auto press = [&](const char* button) {
            bench.click(button);
            bench.settle();
        };
        showFrame(bench, 24);
        QCOMPARE(view->picture().scene.moment.step, 24);
        const std::size_t all = inView();
        const Vec2 sheep = pixels_[flock_.frames[24].begin];
        QTest::mouseClick(view, Qt::LeftButton, {}, placeOf(*view, sheep));
        QCOMPARE(view->picture().selected.size(), 1U);
        const std::string id = view->picture().selected[0];
        bench.photograph("mend");

        press("mend.delete");
        QCOMPARE(inView(), all - 1);
        bench.click("mend.add");
        QTest::mouseClick(view, Qt::LeftButton, {}, placeOf(*view, sheep));
        bench.settle();
        QCOMPARE(std::ranges::count(view->picture().scene.tracked, id, &Scene::Tracked::id), 1);

        const QPoint target = placeOf(*view, sheep) + QPoint(30, 0);
        QTest::mousePress(view, Qt::LeftButton, {}, placeOf(*view, sheep));
        QTest::mouseRelease(view, Qt::LeftButton, {}, target);
        bench.settle();
        const auto moved = std::ranges::find(view->picture().scene.tracked, id, &Scene::Tracked::id);
        VERIFY_AT_MOST((view->camera().toPixel(moved->position) - target).manhattanLength(), 1.0);

        const std::size_t ids = bench.document.data().tracks().identifiedAnimals();
        press("mend.split");
        QCOMPARE(bench.document.data().tracks().identifiedAnimals(), ids + 1);
        QTest::mouseClick(view, Qt::LeftButton, Qt::ShiftModifier, target);
        press("mend.merge");
        QCOMPARE(bench.document.data().tracks().identifiedAnimals(), ids);
        press("mend.deleteTrack");
        QCOMPARE(bench.document.data().tracks().identifiedAnimals(), ids - 1);
        QVERIFY(tracking && bench.document.evaluator().fresh(trackingStage("flight")) == tracking);

        bench.document.save(scratch_ / "mended.drover");
        QCOMPARE(csvOf(dataOf(loadStudy(scratch_ / "mended.drover").study).tracks),
                 csvOf(bench.document.data().tracks()));
        view->setFocus();
        for (int i = 0; i < 6; ++i) bench.press(Qt::Key_Z, Qt::ControlModifier);
        bench.settle();
        QCOMPARE(csvOf(bench.document.data().tracks()), before);
    }

    void footageWithNoAnimalsIsStillShown() {
        film(flockToFilm(1, 6), {.bodyLength = 0.01}, scratch_ / "empty");
        Workbench bench;
        bench.drop(scratch_ / "empty");
        QTRY_VERIFY_WITH_TIMEOUT(bench.picture("realView").footage.still != nullptr, 60'000);
        VERIFY_CONTAINS(bench.picture("realView").scene.note, "without its tracks");
    }

    void aDroppedVideoIsTrackedScaledAndExported() {
        Workbench bench;
        bench.drop(clip_);
        bench.settle();
        auto* view = bench.find<FieldView>("realView");
        showFrame(bench, 0);
        const auto clickOn = [&](Vec2 pixel) { QTest::mouseClick(view, Qt::LeftButton, {}, placeOf(*view, pixel)); };
        bench.choose("videoClick", "2 ends of a ruler");
        bench.type("videoMetres", "30");
        clickOn({100, 300});
        clickOn({700, 300});
        bench.settle();
        VERIFY_RELATIVE(bench.document.data().analysis->group.summaryOf("cohesion").mean,
                        analysisOf(flock_).group.summaryOf("cohesion").mean, 0.05);

        bench.choose("videoClick", "the dog");
        clickOn(pixels_[3]);
        bench.settle();
        QCOMPARE(bench.document.data().tracks().animals.back().role, Role::dog);

        bench.click("videoPreview");
        QTRY_VERIFY(view->picture().footage.bodies.size() >= 13);
        QVERIFY(bench.text("message").isEmpty());
        bench.click("play");
        QTRY_VERIFY(view->picture().footage.still->number > 3);
        QCOMPARE(view->picture().scene.moment.step, view->picture().footage.still->number);

        bench.answering(scratch_ / "over.mp4", [&] { bench.click("videoExport"); });
        bench.settle();
        bench.answering(scratch_ / "field.mp4",
                        [&] { bench.press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier); });
        bench.settle();
        QCOMPARE(framesIn(scratch_ / "over.mp4"), 40);
        QCOMPARE(framesIn(scratch_ / "field.mp4"), 98); // 3.9 s at 25 frames a second
    }

    void theCommandsTrackAndRender() {
        const Finished run = runDrover({"track", clip_, "--scale", "0.05", "--json", "--out", scratch_ / "out"});
        QCOMPARE(run.json()["video"]["frames"].toInt(), 40);
        QVERIFY(contentsOf(scratch_ / "out/detections.csv").starts_with("frame,x,y,axis,length,width\n0,"));
        const std::string tracks = scratch_ / "out/tracks.csv";
        QCOMPARE(contentsOf(tracks), csvOf(read(clip_, {{"import.scale", 0.05}}).tracks));
        QCOMPARE(runDrover({"render", tracks, "--beside", tracks, "--out", scratch_ / "two.mp4"}).status, 0);
        QCOMPARE(runDrover({"render", tracks, "--over", clip_, "--out", scratch_ / "on.mp4"}).errors, "");
        QVERIFY(framesIn(scratch_ / "two.mp4") == 98 && framesIn(scratch_ / "on.mp4") == 40);
        QCOMPARE(runDrover({"render", tracks, "--over", clip_, "--out", clip_}).status, 2);
    }
};

const bool footageTest = enrol<FootageTest>();

} // namespace drover::test

#include "footage_test.moc"
