#include "analysis/study/study_file.h"
#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/herds.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/ui/workbench.h"
#include "ui/panes/track_bars.h"

#include <fmt/format.h>

namespace drover::test {

class TeachTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    static QPoint placeOf(const FieldView& view, Vec2 pixel) {
        const QPointF ground = view.picture().footage.toGround.map(QPointF(pixel.x, pixel.y));
        return view.camera().toPixel({ground.x(), ground.y()}).toPoint();
    }

    static bool showsFinds(Workbench& bench, std::int64_t frame) {
        const auto& still = bench.picture("realView").footage.still;
        return still && still->found && still->number == frame && !bench.document.footage().isFetching();
    }

private Q_SLOTS:
    void theDetectorIsTaughtByCorrectingIt() {
        const Tracks flock = spacedFlock(10, 40, 1);
        const std::vector<Vec2> pixels = film(flock, {.size = {560, 480}, .isOdd = true}, scratch_ / "deer.mp4");
        Workbench bench;
        bench.drop(scratch_ / "deer.mp4");
        bench.settle();
        auto* view = bench.find<FieldView>("realView");
        const auto& bodies = view->picture().footage.bodies;
        bench.click("teachMark");
        for (const std::int64_t number : {5, 20, 35}) {
            QTest::qWait(20);
            Q_EMIT bench.document.footage().frameWanted(number);
            QTRY_VERIFY_WITH_TIMEOUT(showsFinds(bench, number), 60'000);
            const std::size_t found = bodies.size();
            QTest::mouseClick(view, Qt::LeftButton, {}, placeOf(*view, bodies.at(0).centre));
            QTRY_COMPARE(bodies.size(), found - 1);
            bench.click("teachClear");
            const Frame& frame = flock.frames[number];
            for (std::size_t row = frame.begin; row < frame.end; ++row) {
                const Qt::KeyboardModifiers keys = row < frame.herdEnd ? Qt::NoModifier : Qt::ShiftModifier;
                const Vec2 half = row == frame.begin
                                      ? 9 * direction(-angleBetween({1, 0}, flock.velocity[row]) + 0.04 * frame.time)
                                      : Vec2();
                QTest::mousePress(view, Qt::LeftButton, keys, placeOf(*view, pixels[row] - half));
                QTest::mouseRelease(view, Qt::LeftButton, keys, placeOf(*view, pixels[row] + half));
            }
            QTRY_VERIFY(view->picture().footage.bodiesAreMarked && bodies.size() >= 9 && bodies.back().isDog);
        }
        bench.photograph("marking");
        bench.click("teach");
        QTRY_VERIFY_WITH_TIMEOUT(bench.text("teachState").contains("least sure of frame"), 600'000);
        VERIFY_CONTAINS(bench.text("teachState"), "were first held back");
        bench.settle();
        QTRY_VERIFY(!view->picture().footage.bodiesAreMarked &&
                    showsFinds(bench, view->picture().footage.still->number));
        VERIFY_CONTAINS(bench.text("teachState"), fmt::format("frame {}.", view->picture().footage.still->number));
        VERIFY_WITHIN(bodies.size(), 9, 12);
        bench.photograph("taught");
        const Tracks& tracks = bench.document.data().tracks();
        VERIFY_WITHIN(tracks.herdObservations(), 360, 420);
        QCOMPARE(tracks.animals.back().role, Role::dog);

        bench.document.save(scratch_ / "taught.drover");
        QCOMPARE(csvOf(dataOf(loadStudy(scratch_ / "taught.drover").study).tracks), csvOf(tracks));
        bench.answering(scratch_ / "deer.toml", [&] { bench.click("teachSave"); });
        QCOMPARE(csvOf(read(scratch_ / "deer.mp4", {{"video.model", (scratch_ / "deer.toml").string()}}).tracks),
                 csvOf(tracks));
    }

    void theCommandTeachesFromAFolder() {
        const Filming filming{.size = {560, 480}, .isOdd = true};
        const Tracks flock = spacedFlock(10, 2, 1);
        labelFilm(flock, film(flock, filming, scratch_ / "marked"), filming, scratch_ / "marked");
        const Finished run = runDrover(
            {"teach", scratch_ / "marked", "--set", "import.dogs=1", "--json", "--out", scratch_ / "taught.toml"});
        QCOMPARE(run.json()["teaching"]["pictures"].toInt(), 2);
        VERIFY_AT_LEAST(run.json()["teaching"]["held_out"]["taught"]["f1"].toDouble(), 0.8);
        QCOMPARE(runDrover({"track", scratch_ / "marked", "--detect-only", "--set",
                            "video.model=" + (scratch_ / "taught.toml").string(), "--out", scratch_ / "found"})
                     .status,
                 0);
        QCOMPARE(runDrover({"teach", scratch_ / "marked", "--out", scratch_ / "marked/frame0.txt"}).status, 2);
        VERIFY_CONTAINS(runDrover({"teach", scratch_ / "marked", "--out", scratch_ / "found"}).errors,
                        "must name a file");
        QCOMPARE(runDrover({"teach", scratch_ / "absent", "--out", scratch_ / "none.toml"}).status, 1);
    }

    void theTracksSoFarAreShown() {
        film(flockToFilm(30, 150), {}, scratch_ / "long.mp4");
        Workbench bench;
        bench.drop(scratch_ / "long.mp4");
        const FootageLayer& layer = bench.picture("realView").footage;
        QTRY_VERIFY_WITH_TIMEOUT(layer.trails.size() > 20, 120'000);
        VERIFY_CONTAINS(bench.picture("realView").scene.note, "tracks so far");
        bench.photograph("so-far");
        bench.settle();
        QVERIFY(layer.trails.empty() && bench.picture("realView").scene.tracked.size() > 20);
    }

    void oneKeyAcceptsOrRefusesAMerge() {
        std::string text = "t,id,x,y\n";
        for (int t = 0; t < 60; ++t)
            for (int animal = 0; animal < 8; ++animal)
                if (animal < 5 || std::abs(t - 4 * animal) > 2)
                    text += fmt::format("{},{},{},{}\n", t, animal + (animal > 4 && t > 4 * animal ? 10 : 0),
                                        t + 0.1 * std::sin(t * (animal + 1.0)), 3 * animal);
        Workbench bench;
        bench.drop(scratch_.write("pieces.csv", text));
        bench.settle();
        bench.openPane("Tracks");
        const auto* bars = bench.find<TrackBars>("trackBars");
        const auto press = [&](Qt::Key key, const char* then) {
            const Study before = bench.document.study();
            bench.press(key);
            QTRY_VERIFY(bench.document.study() != before);
            QTRY_VERIFY(!bench.document.dataIsStale() && bench.text("mergeQuestion").contains(then));
        };
        QTRY_VERIFY(bench.text("mergeQuestion").contains("2 more"));
        QCOMPARE(bars->barCount(), 11U);
        bench.press(Qt::Key_L);
        QTRY_COMPARE(bench.document.selected().size(), 2U);
        bench.photograph("tracks");
        press(Qt::Key_Y, "1 more");
        QCOMPARE(bars->barCount(), 10U);
        const QString second = bench.text("mergeQuestion");
        press(Qt::Key_N, "Is ");
        QVERIFY(bars->barCount() == 10 && bench.text("mergeQuestion").left(60) != second.left(60));
        press(Qt::Key_B, "1 more");
        QCOMPARE(bench.text("mergeQuestion"), second);
        QTest::mouseClick(bench.find("trackBars"), Qt::LeftButton, {}, bars->placeOf({2, 40}).toPoint());
        QCOMPARE(bench.document.selected(), std::vector<std::string>{"2"});
        QCOMPARE(bench.picture("realView").scene.moment.step, 40);
    }
};

const bool teachTest = enrol<TeachTest>();

} // namespace drover::test

#include "teach_test.moc"
