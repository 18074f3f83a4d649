#include "analysis/stages/fit_stage.h"
#include "analysis/stages/read_stage.h"
#include "analysis/study/study_file.h"
#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"
#include "tests/ui/workbench.h"
#include "ui/controls/table_view.h"
#include "ui/window/study_actions.h"

#include <fmt/format.h>

#include <QDir>
#include <QStandardPaths>

namespace drover::test {

/// A study of many recordings in the window, and the ways in which its work could be lost.
class FlightsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    static QString column(const Workbench& bench, int index, const QString& name = "recordings") {
        const QAbstractItemModel* model = bench.find<TableView>(name)->model();
        QStringList cells;
        for (int row = 0; row < model->rowCount(); ++row) cells.append(model->index(row, index).data().toString());
        return cells.join(' ');
    }
    static void clickRow(const Workbench& bench, int row, const QString& name = "recordings") {
        auto* table = bench.find<TableView>(name);
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(row, 1)).center());
    }
    std::filesystem::path herd(const std::string& name, std::uint64_t seed) const {
        return scratch_.write(
            name, csvOf(plantedHerd({.law = {45, -8}, .trials = 4, .frames = 50, .animals = 15, .seed = seed})));
    }

private Q_SLOTS:
    void initTestCase() {
        for (int flight = 1; flight <= 6; ++flight)
            filmShortFlight(scratch_ / fmt::format("project/{}/DJI_00{}0.mp4", flight <= 3 ? "calm" : "dog", flight),
                            flight);
        splitVideo(scratch_ / "project/dog/DJI_0050.mp4", 16, scratch_ / "project/dog/DJI_0051.mp4");
    }

    void sixFlightsBecomeOneFigureAndOutlastAMove() {
        Workbench bench;
        int mostTracked = 0;
        connect(
            &bench.document.jobs(), &Jobs::changed, &bench.window,
            [&] {
                const int now = static_cast<int>(column(bench, 1).count("Tracking"));
                mostTracked = std::max(mostTracked, now);
            },
            Qt::QueuedConnection);
        bench.drop(scratch_ / "project/calm");
        QTRY_VERIFY_WITH_TIMEOUT(column(bench, 1).contains("Waiting"), 60'000);
        bench.type("import.animal_length", "0.9");
        bench.settle();
        const auto first = bench.document.evaluator().fresh(trackingStage("DJI_0010"));
        bench.drop(scratch_ / "project/dog", "Add");
        bench.settle();
        QVERIFY(mostTracked == 1 && first && bench.document.evaluator().fresh(trackingStage("DJI_0010")) == first);
        QCOMPARE(column(bench, 2), "calm calm calm dog dog dog");
        QCOMPARE(column(bench, 3), QString("0.9 m ").repeated(6).trimmed());
        VERIFY_CONTAINS(column(bench, 0), "DJI_0050 (2 files)");
        bench.photograph("flights");

        clickRow(bench, 4);
        const Picture& picture = bench.picture("realView");
        QTRY_VERIFY(picture.footage.still && bench.document.footage().files().size() == 2 &&
                    picture.scene.note.contains("DJI_0050"));
        auto* view = bench.find<FieldView>("realView");
        QTest::mouseClick(view, Qt::LeftButton, {},
                          view->camera().toPixel(picture.scene.tracked.at(0).position).toPoint());
        bench.click("mend.deleteTrack");
        bench.settle();
        bench.type("import.fps", "20");
        bench.settle();
        const std::vector<RecordingEntry>& all = bench.document.study().recordings;
        QVERIFY(all[4].settings.size() == 3 && all[3].settings.size() == 1);
        QCOMPARE(column(bench, 2, "edits"), "Applied");

        bench.openPane("Trials");
        bench.settle();
        bench.exportFigure({}, scratch_ / "project/laws.pdf");
        for (const char* part : {"For \"calm\", the slope is", "For \"dog\", the slope is", "3 trials"})
            VERIFY_CONTAINS(contentsOf(scratch_ / "project/laws_caption.txt"), part);
        bench.answering(scratch_ / "project/paper.drover", [&] { bench.press(Qt::Key_S, Qt::ControlModifier); });
        bench.settle();
        const std::string tracks = csvOf(bench.document.data().tracks());

        rename(scratch_ / "project", scratch_ / "moved");
        Workbench later;
        later.drop(scratch_ / "moved/paper.drover");
        QTRY_VERIFY_WITH_TIMEOUT(later.document.evaluator().isCached(trackingStage("DJI_0060")), 60'000);
        later.settle();
        rename(scratch_ / "moved", scratch_ / "project");
        QVERIFY(csvOf(later.document.data().tracks()) == tracks && later.document.study().figures.size() == 1 &&
                later.text("message").isEmpty());
    }

    void aBadFlightHoldsUpNoOtherAndCancelStopsAll() {
        Workbench bench;
        const std::filesystem::path calm = scratch_ / "project/calm";
        bench.dropAll({scratch_.write("broken.mp4", "no video"), calm / "DJI_0010.mp4", calm / "DJI_0020.mp4",
                       calm / "DJI_0030.mp4"});
        QTRY_VERIFY_WITH_TIMEOUT(column(bench, 1).startsWith("Failed Tracking"), 60'000);
        bench.click("cancel");
        bench.settle();
        VERIFY_CONTAINS(column(bench, 1), "Stopped");
        bench.click("update");
        bench.settle();
        VERIFY_CONTAINS(bench.text("dataAnswer"), "no results until broken");
        clickRow(bench, 0);
        bench.click("removeRecording");
        bench.settle();
        clickRow(bench, 0);
        bench.click("trackAgain");
        bench.settle();
        QCOMPARE(column(bench, 1), "Tracked Tracked Tracked");
        clickRow(bench, 2);
        bench.click("joinRecording");
        bench.settle();
        QCOMPARE(bench.document.data().tracks().trials.size(), 2U);
        clickRow(bench, 1);
        bench.click("separateRecording");
        bench.settle();
        QCOMPARE(column(bench, 0), "DJI_0010 DJI_0020 DJI_0030");
    }

    void openingOtherDataAsksFirst() {
        Workbench bench;
        bench.drop(herd("day1.csv", 1));
        bench.settle();
        bench.document.set("clean.edits", "cut 1 10; cut nobody 3");
        const Study before = bench.document.study();
        bench.drop(herd("day2.csv", 2), "Cancel");
        bench.drop(scratch_ / "day1.csv", "Cancel");
        bench.settle();
        QVERIFY(bench.document.study() == before);
        bench.drop(scratch_ / "day2.csv", "Add");
        bench.settle();
        QVERIFY(bench.document.data().tracks().trials.size() == 8 &&
                bench.document.study().recordings[0].settings == before.recordings[0].settings);

        bench.openPane("Quality");
        bench.find<QTabWidget>("qualityTables")->setCurrentIndex(2);
        QCOMPARE(column(bench, 2, "edits"), "Applied Not applied: no track has the id nobody");
        clickRow(bench, 1, "edits");
        bench.photograph("edits");
        bench.click("removeEdit");
        QCOMPARE(bench.document.study().recordings[0].text("clean.edits"), "cut 1 10");

        bench.document.set("analysis.trials", "day1/1");
        bench.dropAll({herd("day3.csv", 3), herd("day4.csv", 4)}, "Replace");
        bench.settle();
        QVERIFY(bench.document.data().tracks().trials.size() == 8 &&
                !bench.document.study().settings.contains("analysis.trials"));
    }

    void aDrawnFarmOutlastsAnotherScenario() {
        Workbench bench;
        bench.document.set("field.fences", "10, 10, 30, 10");
        const Settings drawn = bench.document.study().scenario.given();
        bench.document.openScenario("gate");
        bench.document.openScenario("farm");
        QVERIFY(bench.document.study().kept.size() == 1 && bench.document.study().kept[0].given() == drawn);
    }

    void anExportReplacesNoFileOfTheUsers() {
        Workbench bench;
        bench.settle();
        bench.openPane("Law");
        scratch_.write("paper/fig1_caption.txt", "my own words");
        bench.exportFigure({}, scratch_ / "paper/fig1.pdf");
        QCOMPARE(contentsOf(scratch_ / "paper/fig1_caption.kept-1.txt"), "my own words");
        QVERIFY(exists(scratch_ / "paper/fig1.pdf") && !exists(scratch_ / "paper/UNFINISHED"));
    }

    void unsavedWorkStaysUntilItIsOpenedOrDiscarded() {
        const std::filesystem::path left =
            QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)).filesystemPath() /
            "unsaved/crashed.drover";
        saveStudy(studyOf({scratch_ / "gone.csv"}), left);
        Workbench bench;
        bench.document.set("analysis.bins", 7.0);
        QTimer cancelling;
        connect(&cancelling, &QTimer::timeout, this, [] {
            if (QWidget* open = QApplication::activeModalWidget(); open != nullptr && open->inherits("QFileDialog"))
                QTest::keyClick(open, Qt::Key_Escape);
        });
        cancelling.start(20);
        bench.replying("Open", [&] { bench.window.findChild<StudyActions*>()->guardAgainstCrashes(); });
        VERIFY_CONTAINS(bench.text("message"), "gone.csv is missing");
        QVERIFY(remove(left));
    }

    void aFitThatWasStoppedIsThereOnReopening() {
        Workbench bench;
        bench.drop(herd("fitted.csv", 3));
        bench.settle();
        bench.document.fitter().fit("calibrate");
        QTRY_VERIFY_WITH_TIMEOUT(bench.document.evaluation().soFar(fitStage("calibrate")) != nullptr, 300'000);
        bench.document.jobs().interrupt(fitStage("calibrate").name);
        QTRY_VERIFY_WITH_TIMEOUT(bench.document.evaluator().isFresh(fitStage("calibrate")), 300'000);
        bench.document.set("analysis.cell", 3.0);
        bench.settle();
        const Scenario best = bench.document.evaluator().fresh(fitStage("calibrate"))->fitted.scenario;
        bench.document.save(scratch_ / "stopped.drover");
        bench.settle();

        Workbench later;
        later.drop(scratch_ / "stopped.drover");
        later.settle();
        const auto kept = later.document.evaluator().fresh(fitStage("calibrate"));
        QVERIFY(kept && kept->fitted.interrupted && kept->fitted.scenario == best);
    }
};

const bool flightsTest = enrol<FlightsTest>();

} // namespace drover::test

#include "flights_test.moc"
