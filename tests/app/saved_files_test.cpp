#include "analysis/calibrate/calibrate_settings.h"
#include "analysis/figures/figure_settings.h"
#include "analysis/stages/read_stage.h"
#include "analysis/study/evaluator.h"
#include "analysis/study/study_file.h"
#include "analysis/study/study_sources.h"
#include "analysis/sweep/sweep_file.h"
#include "core/base/text.h"
#include "core/sim/scenario_file.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace drover::test {

/// What each release saved, and a file of each kind in today's format.
class SavedFilesTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    /// A copy of a folder's study of footage, with the results that were kept beside it, if there were any.
    std::filesystem::path footageStudyOf(const std::string& folder, bool withKeptResults) const {
        const std::filesystem::path file =
            scratch_.write(folder + (withKeptResults ? "-kept" : "-alone") + "/footage.drover",
                           contentsOf(keptFile(folder) / "footage.drover"));
        if (withKeptResults) copy(keptFile(folder) / "footage-cache", cacheFolderOf(file));
        return file;
    }

private Q_SLOTS:
    void initTestCase() { copy(keptFile("simulated-flight.mp4"), scratch_ / ""); }

    void whatTheFirstReleaseSavedOpens() {
        const Study first = loadStudy(keptFile("0.1.0/study.drover")).study;
        QVERIFY(missingSources(first).empty() && first.kept.size() == 1 && first.sweeps().size() == 1 &&
                first.figures.size() == 1 && first.requestsFor(Request::fit, "calibrate").size() == 1);
        const auto look = readSettings<FigureSettings>(first.figures[0].settings);
        QVERIFY(look.titles && look.captions && look.grid && look.legend == LegendPlace::below);
        QCOMPARE(readSettings<CalibrateSettings>(first.settings).dog, CalibrationDog::replay);
        QCOMPARE(first.recordings[0].text("import.repeats"), "keep-first");
        QCOMPARE(SweepPlan(loadSweep(keptFile("0.1.0/sweep.toml"))).runs(), 240U);
        copy(keptFile("0.1.0"), scratch_ / "0.1.0");
        const Finished rebuilt =
            runDrover({"run", scratch_ / "0.1.0/study.drover", "--figures", "none", "--out", scratch_ / "kept"});
        QVERIFY2(rebuilt.status == 0 && !rebuilt.errors.contains("changed"), qPrintable(rebuilt.errors));
    }

    void whatTheFirstReleaseSavedKeepsItsMeaning() {
        QCOMPARE(loadScenario(keptFile("0.1.0/scenario.toml")).read<DogSettings>().recorded, RecordedDogs::replay);
        QString text = asText(contentsOf(keptFile("0.1.0/study.drover")));
        text.replace("like_data = true", "like_data = true\nlearn = true").replace("[calibration", "[optimisation");
        const Study first = loadStudy(scratch_.write("second.drover", text.toStdString())).study;
        QCOMPARE(first.scenario.read<DogSettings>().recorded, RecordedDogs::replay);
        QVERIFY(readSettings<Estimator>(first.settings).orientation == Orientation::velocity &&
                first.settings.at("compare.faults") == Value(false));
        QVERIFY(first.requestsFor(Request::fit, "learn").size() == 1 &&
                first.requestsFor(Request::optimise).at(0).scenario.name == "pasture");
        saveStudy(first, scratch_ / "migrated.drover");
        QVERIFY(loadStudy(scratch_ / "migrated.drover").study == first);
    }

    void theSecondFormatsOpen() {
        const Study second = loadStudy(keptFile("format-2/study.drover")).study;
        QVERIFY(missingSources(second).empty() &&
                second.requests == loadStudy(keptFile("0.1.0/study.drover")).study.requests);
        const Scenario flock = loadScenario(keptFile("format-2/scenario.toml"));
        QVERIFY(flock.model().name == "grazer" && flock.read<LawUse>().inputOrders == true &&
                flock.read<DogSettings>().recorded == RecordedDogs::start);
        QCOMPARE(runDrover({"simulate", keptFile("format-2/scenario.toml"), "--law", keptFile("format-2/law.toml"),
                            "--figures", "none", "--out", scratch_ / "second"})
                     .status,
                 0);
        QCOMPARE(SweepPlan(loadSweep(keptFile("format-2/sweep.toml"))).runs(), 240U);
    }

    void whatTheSecondReleaseSavedOpens() {
        copy(keptFile("0.2.0"), scratch_ / "0.2.0");
        copy(keptFile("0.1.0"), scratch_ / "0.1.0", std::filesystem::copy_options::skip_existing);
        const Study study = loadStudy(scratch_ / "0.2.0/study.drover").study;
        QVERIFY(study.likeData && study.kept.size() == 1 && study.requests.size() == 4 && study.figures.size() == 1);
        QCOMPARE(csvOf(dataOf(study).tracks), csvOf(read(keptFile("0.2.0/tracks.csv")).tracks));
        const Finished rebuilt =
            runDrover({"run", scratch_ / "0.2.0/study.drover", "--figures", "none", "--out", scratch_ / "rebuilt"});
        QVERIFY2(rebuilt.status == 0 && !rebuilt.errors.contains("changed"), qPrintable(rebuilt.errors));
        for (const char* scenario : {"0.2.0/scenario.toml", "0.2.0/learned.toml"})
            QCOMPARE(runDrover({"simulate", keptFile(scenario), "--law", keptFile("0.2.0/law.toml"), "--set",
                                "run.steps=50", "--figures", "none", "--out", scratch_ / "run"})
                         .status,
                     0);
        QCOMPARE(SweepPlan(loadSweep(keptFile("0.2.0/sweep.toml"))).runs(), 4U);
    }

    /// footage-tracks.csv is what 0.2.0 made of that study. A later start gives other ids.
    void editsOfFootageArePinnedFromTheKeptTracks() {
        Study study = loadStudy(footageStudyOf("0.2.0", true)).study;
        const Tracks then = read(keptFile("0.2.0/footage-tracks.csv")).tracks;
        for (const double from : {0.0, 0.2}) {
            study.assign({{"video.from", from}});
            const Recording now = dataOf(study);
            QCOMPARE(std::ranges::count(now.edits, "", &EditOutcome::whyNot), 4);
            const Frame& last = now.tracks.frames.back();
            VERIFY_AT_MOST(length(now.tracks.position[last.end - 1] - then.position.back()), 0.2); // the dog, in metres
            for (const Vec2 sheep : now.tracks.herdOf(last))
                QVERIFY(std::ranges::any_of(then.herdOf(then.frames.back()),
                                            [&](Vec2 old) { return length(old - sheep) < 0.4; }));
            QVERIFY(
                std::ranges::any_of(now.tracks.position, [](Vec2 one) { return length(one - Vec2{6, -4.4}) < 0.01; }));
        }
    }

    void withoutThoseTheyAreKeptAndNotApplied() {
        for (const char* release : {"0.1.0", "0.2.0"}) {
            Study study = loadStudy(footageStudyOf(release, false)).study;
            const Recording now = dataOf(study);
            QVERIFY(!now.edits.empty() && std::ranges::count(now.edits, "", &EditOutcome::whyNot) == 0);
            saveStudy(study, scratch_ / "again.drover");
            QVERIFY(loadStudy(scratch_ / "again.drover").study == study);
            study.unset("clean.edits");
            QCOMPARE(csvOf(now.tracks), csvOf(dataOf(study).tracks));
        }
    }

    void footageThatWasTrackedForTheSecondFormatNeedsNoSecondPass() {
        const std::filesystem::path file = footageStudyOf("format-2", true);
        Evaluator results(loadStudy(file).study);
        results.setCache(ResultCache(cacheFolderOf(file), {}));
        StageOf<Tracking> kept = trackingStage(results.study().recordings.at(0).label());
        kept.compute = [](const Work&) { return AnyResult(); };
        Progress progress;
        QVERIFY(results.evaluate(kept, {progress}) != nullptr);
        QCOMPARE(std::ranges::count(results.evaluate(readStage(), {progress})->edits, "", &EditOutcome::whyNot), 4);
    }
};

const bool savedFilesTest = enrol<SavedFilesTest>();

} // namespace drover::test

#include "saved_files_test.moc"
