#include "analysis/video/player.h"
#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/herds.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/ui/workbench.h"
#include "ui/field/video_view.h"

namespace drover::test {

class FootageTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Tracks flock_ = flockToFilm(15, 40);
    std::filesystem::path clip_ = scratch_ / "flight.mp4";
    std::vector<Vec2> pixels_ = film(flock_, {}, clip_);

    static std::int64_t framesIn(const std::filesystem::path& clip) { return Player(clip).stillAt(0).frames; }

private Q_SLOTS:
    void aDroppedVideoIsTrackedScaledAndExported() {
        Workbench bench;
        bench.drop(clip_);
        bench.settle();
        auto* view = bench.find<VideoView>("videoView");
        QTRY_VERIFY(view->isVisible() && view->content().subject);
        const auto clickOn = [&](Vec2 pixel) {
            QTest::mouseClick(view, Qt::LeftButton, {}, view->placeOf(pixel).toPoint());
        };
        bench.choose("videoClick", "2 ends of a ruler");
        bench.type("videoMetres", "30");
        clickOn({100, 300});
        clickOn({700, 300});
        bench.settle();
        VERIFY_RELATIVE(bench.document.data().analysis->group.summaryOf("cohesion").mean,
                        analysisOf(flock_).group.summaryOf("cohesion").mean, 0.05);
        QTRY_VERIFY(view->content().subject == bench.document.data());
        bench.choose("videoClick", "the dog");
        clickOn(pixels_[3]);
        bench.settle();
        QCOMPARE(bench.document.data().tracks().animals.back().role, Role::dog);

        bench.click("videoPreview");
        QTRY_VERIFY(view->content().still->found.size() >= 13);
        bench.choose("videoClick", "an animal, as an example");
        clickOn(pixels_[5]);
        bench.settle();
        QVERIFY(bench.text("message").isEmpty() && bench.document.study().settings.contains("video.examples"));
        bench.click("videoPlay");
        QTRY_VERIFY(view->content().still->number > 3);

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
        QVERIFY(contentsOf(scratch_ / "out/detections.csv").starts_with("frame,x,y\n0,"));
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
