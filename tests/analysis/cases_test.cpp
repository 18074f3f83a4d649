#include "tests/support/advice.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <algorithm>

namespace drover::test {

/// The small made-up files that lie beside the real recordings, each with its right reading.
class CasesTest : public QObject {
    Q_OBJECT

    static std::filesystem::path pathOf(const std::string& name) { return realData("../cases/files/" + name); }
    static Recording caseOf(const std::string& name) {
        return read(pathOf(name), {{"import.fps", 25.0}, {"import.image_size", Pair{1920, 1080}}});
    }
    static double meanIn(const Recording& recording, std::string_view measure,
                         const std::vector<Assignment>& set = {}) {
        return analysisOf(recording.tracks, set).group.summaryOf(measure).mean;
    }
    static std::string textOf(const Warnings& warnings) {
        std::string all;
        for (const Warning& warning : warnings) all += warning.text;
        return all;
    }

private Q_SLOTS:
    void animalsAndTrialsAreCounted_data() {
        QTest::addColumn<int>("trials");
        QTest::addColumn<int>("atOnce");
        for (const char* name :
             {"box-corners-as-animals/t.csv", "box-corners-as-animals/xyxy-only.csv", "yolo-obb-pose/obb",
              "yolo-obb-pose/pose", "cvat-points", "sheet-per-animal/t.xlsx", "duplicates-unexplained/keypoints.csv",
              "time-zone-name/t.csv", "trex-empty-file/data"})
            QTest::newRow(name) << 1 << 8;
        for (const char* name : {"cvat-project", "duplicates-unexplained/two-videos.csv"})
            QTest::newRow(name) << 2 << 8;
        for (const char* name : {"arenas-as-one-herd/long.csv", "arenas-as-one-herd/wide.csv"})
            QTest::newRow(name) << 2 << 4;
        QTest::newRow("dlc-twice") << 1 << 12;
        QTest::newRow("other/gpx_two_logs") << 1 << 4;
        QTest::newRow("other/dlc_int_names.h5") << 1 << 3;
    }
    void animalsAndTrialsAreCounted() {
        QFETCH(const int, trials);
        QFETCH(const int, atOnce);
        const Tracks tracks = caseOf(QTest::currentDataTag()).tracks;
        QCOMPARE(std::ssize(tracks.trials), trials);
        QCOMPARE(std::ranges::max(
                     valuesOf(tracks.frames, [](const Frame& frame) { return static_cast<double>(frame.herdSize()); })),
                 atOnce);
        QVERIFY(tracks.hasIdentities);
    }

    void speedsAreRight_data() {
        QTest::addColumn<double>("speed");
        for (const char* name : {"box-corner-unit-min/t.csv", "box-corner-unit-min/with-centre-columns.csv",
                                 "box-corners-as-animals/xyxy-only.csv", "yolo-obb-pose/obb", "yolo-obb-pose/pose",
                                 "minus-one-filled/t.csv", "zero-filled/t.csv", "zero-filled/sleap.csv",
                                 "duplicates-unexplained/keypoints.csv", "other/piv_px_per_frame.csv"})
            QTest::newRow(name) << 50.0;
        QTest::newRow("time-zone-name/t.csv") << 0.2;
    }
    void speedsAreRight() {
        QFETCH(const double, speed);
        VERIFY_RELATIVE(meanIn(caseOf(QTest::currentDataTag()), "speed"), speed, 0.02);
    }

    void aHiddenTailMakesNoLaw() {
        const Recording recording = caseOf("dlc-hidden-tail/t.csv");
        VERIFY_NEAR(meanIn(recording, "polarization"), 0.996, 0.001);
        QVERIFY(analysisOf(recording.tracks).law.value().verdict == Verdict::none);
        VERIFY_CONTAINS(textOf(recording.warnings), "hidden");
    }

    void whatIsNoObservationIsNotTakenForOne() {
        QVERIFY(!caseOf("sleap-untracked/t.csv").tracks.hasIdentities);
        const Tracks boxes = caseOf("cvat-keyframes").tracks;
        VERIFY_AT_LEAST(std::ranges::count(boxes.filled, 1), static_cast<double>(boxes.position.size()) / 2);
        for (const char* name : {"movebank/undeployed.csv", "movebank/outlier.csv"}) {
            const Recording recording = caseOf(name);
            VERIFY_AT_MOST(3 * meanIn(recording, "cohesion"), 7);
            QVERIFY(!recording.leftOut.counts.empty());
        }
        QCOMPARE(caseOf("other/total_row.csv").tracks.trials.size(), 1);
        QVERIFY(caseOf("other/boxmot.txt").conventions.hasConfidences);
        const std::string jitter = textOf(analysisOf(caseOf("jitter-only/t.csv").tracks).warnings);
        VERIFY_CONTAINS(jitter, "headings are noise");
        QVERIFY(!asText(jitter).contains("milling"));
    }

    void repeatedRowsAreRefusedWithTheirCause() {
        for (const auto& one : {std::pair{"clock-change.csv", "summer time"},
                                {"no-seconds.csv", "no seconds"},
                                {"labels", "many frames"}})
            VERIFY_CONTAINS(messageOf([&] { caseOf(std::string("duplicates-unexplained/") + one.first); }), one.second);
    }

    void clocksAreRight() {
        VERIFY_NEAR(1 / cadenceOf(read(pathOf("rounded-times/t.csv")).tracks).interval, 30, 0.01);
        VERIFY_NEAR(1 / cadenceOf(read(pathOf("rounded-times/long60.csv")).tracks).interval, 60, 0.01);
        VERIFY_RELATIVE(meanIn(read(pathOf("mixed-fix-rates/t.csv")), "cohesion"), 248.0, 0.02);
        QCOMPARE(read(pathOf("time-advice/t.csv")).tracks.units.time, "s");
        VERIFY_CONTAINS(messageOf([] { caseOf("time-counts-frames/t.csv"); }), "--columns frame=");
        const std::filesystem::path counted = pathOf("time-counts-frames/t.csv");
        VERIFY_NEAR(1 / cadenceOf(read(counted, followingAdvice(counted, {{"import.fps", 25.0}})).tracks).interval, 25,
                    1e-6);
    }

    void unitsAndAxesAreRightOrDoubted() {
        VERIFY_CONTAINS(messageOf([] { read(pathOf("degrees-in-xy/t.csv")); }), "lon=");
        VERIFY_CONTAINS(textOf(caseOf("vy-against-y/t.csv").warnings), "against the paths along y");
        QVERIFY(!asText(textOf(caseOf("vy-against-y/consistent.csv").warnings)).contains("velocities"));
        VERIFY_NEAR(caseOf("other/petrack_mm.txt").tracks.units.inFile.factor.x, 0.001, 1e-9);
        VERIFY_CONTAINS(messageOf([] { caseOf("other/two_animals_xyz.npy"); }), "two animals");
    }

    void aTrackersOrdinaryOutputIsRead() {
        for (const char* name : {"v5", "session", "tidy", "nan"}) {
            const Recording recording = read(pathOf(std::string("idtrackerai/") + name));
            QCOMPARE(recording.format, "idtracker.ai");
            VERIFY_NEAR(1 / cadenceOf(recording.tracks).interval, 30, 0.01);
            VERIFY_NEAR(recording.tracks.position[0].y, -119.671, 0.01);
        }
        VERIFY_CONTAINS(textOf(caseOf("trex-empty-file/data").warnings), "v_fish9");
        for (const char* name : {"other/trackr_scaled.csv", "other/dlc_unique_f32.h5"})
            VERIFY_AT_LEAST(caseOf(name).tracks.herdAnimals(), 2);
    }

    void allAdviceWorks() {
        int pieces = 0;
        QString failures;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(pathOf(""))) {
            // The top folders hold unrelated files, which are no data set.
            if (entry.path().stem().string().starts_with("clip_") || equivalent(entry.path().parent_path(), pathOf("")))
                continue;
            for (const std::vector<Assignment>& given :
                 {std::vector<Assignment>(), {{"import.fps", 25.0}, {"import.image_size", Pair{1920, 1080}}}}) {
                if (given.empty() && entry.path().string().find("labels") != std::string::npos) continue;
                const AdviceTried tried = tryAdvice(entry.path(), given);
                pieces += tried.pieces;
                failures += tried.failures;
            }
        }
        QVERIFY2(failures.isEmpty(), qPrintable(failures));
        VERIFY_AT_LEAST(pieces, 15);
    }
};

const bool casesTest = enrol<CasesTest>(Needs::realData);

} // namespace drover::test

#include "cases_test.moc"
