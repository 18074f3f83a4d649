#include "analysis/video/frames.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

namespace drover::test {

/// Small simulated films, written as cameras write them.
class FootageCasesTest : public QObject {
    Q_OBJECT

    static std::filesystem::path caseOf(const std::string& name) { return keptFile("footage/" + name); }

    static void expect(const Recording& found, std::size_t frames, std::size_t animals, double speed) {
        QCOMPARE(found.tracks.frames.size(), frames);
        QCOMPARE(found.tracks.herdAnimals(), animals);
        QVERIFY(found.doubt() == nullptr);
        VERIFY_NEAR(analysisOf(found.tracks).group.summaryOf("speed").mean, speed, 1);
    }

    static bool warns(const Recording& found, const std::string& code) {
        return std::ranges::count(found.warnings, code, &Warning::code) == 1;
    }

private Q_SLOTS:
    void aClockThatStartsAnewRunsOn() {
        for (const std::string name : {"back", "forward", "overlap"}) {
            const Recording found = read(caseOf(name + ".mts"));
            expect(found, 100, 6, 50);
            VERIFY_NEAR(found.tracks.frames.back().time, 3.96, 1e-6);
            QVERIFY(!warns(found, "video_cut_short"));
            Frames frames({caseOf(name + ".mts")});
            std::vector<double> sums;
            for (VideoFrame frame; frames.next(frame);) sums.push_back(cv::norm(frame.image.colRange(0, 160)));
            for (const std::int64_t number : {97, 3, 60, 49, 50, 0}) {
                VideoFrame frame;
                frames.seek(number);
                QVERIFY(frames.next(frame));
                QCOMPARE(cv::norm(frame.image.colRange(0, 160)), sums[number]);
            }
        }
    }

    void aNumberOfAnimalsThatCannotBeRightIsNamed() {
        QVERIFY(warns(read(caseOf("clip.flv"), {{"video.count", 2.0}}), "more_animals_than_given"));
        QVERIFY(!warns(read(caseOf("clip.flv"), {{"video.count", 6.0}}), "more_animals_than_given"));
    }

    void aStepOfTheZoomIsMeasured() { expect(read(caseOf("zoom-step.mp4")), 100, 9, 40); }

    void frozenFramesAreNamedAndLeftOut() {
        const Recording found = read(caseOf("frozen.mp4"), {{"clean.stuck", false}});
        expect(found, 83, 9, 40);
        VERIFY_CONTAINS(joined(found.warnings), "frozen in frames 40 to 57");
    }

    void theRangeOfTheColoursIsHeeded() {
        for (const char* name : {"full-range.mkv", "full-range-10-bit.mp4"}) expect(read(caseOf(name)), 40, 6, 50);
    }

    void aBareStreamHasNoFrameRate() {
        QVERIFY(warns(read(caseOf("untimed.hevc")), warning::timeInFrames));
        expect(read(caseOf("untimed.hevc"), {{"import.fps", 50.0}}), 150, 6, 50);
    }

    void aRateThatIsNotStatedIsMeasured() { VERIFY_NEAR(Frames({caseOf("no-rate.mkv")}).fps().value_or(0), 30.0, 1); }

    void anotherTrackersPixelsAreTheStoredOnes() {
        const Tracks stored =
            read(caseOf("anamorphic.txt"), {{"video.file", caseOf("anamorphic.mp4").string()}}).tracks;
        VERIFY_AT_MOST(analysisOf(stored).group.summaryOf("speed").mean, 0.5);
    }

    void aTurnThatTheStreamAsksForIsMade() {
        Frames frames({caseOf("turned.mp4")});
        VideoFrame frame;
        frames.seek(80);
        QVERIFY(frames.next(frame) && frame.image.size() == cv::Size(240, 320));
    }

    void whatComesBeforeAChangeOfSizeIsKept() {
        const Recording found = read(caseOf("size-changes.mts"));
        expect(found, 50, 6, 50);
        QVERIFY(warns(found, "video_size_changes") && !warns(found, "video_cut_short"));
    }

    void everyContainerIsRead() {
        for (const char* name : {"clip.flv", "clip.ts"}) expect(read(caseOf(name)), 100, 6, 50);
        expect(read(caseOf("clip.mxf")), 50, 6, 50);
    }
};

const bool footageCasesTest = enrol<FootageCasesTest>();

} // namespace drover::test

#include "footage_cases_test.moc"
