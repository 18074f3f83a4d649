#include "analysis/recording/scale_check.h"
#include "analysis/stages/compare_stage.h"
#include "analysis/stages/read_stage.h"
#include "analysis/study/evaluator.h"
#include "analysis/study/study_file.h"
#include "analysis/study/study_sources.h"
#include "analysis/video/telemetry.h"
#include "core/base/text.h"
#include "tests/support/files.h"
#include "tests/support/fits.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

namespace drover::test {

/// The made-up studies that lie beside the real recordings, each with its right result.
class StudyCasesTest : public QObject {
    Q_OBJECT

    static std::filesystem::path pathOf(const std::string& name) { return realData("../cases/studies/" + name); }

    static Comparison compared(const std::string& first, const std::string& second,
                               const std::vector<Assignment>& assignments = {}) {
        const Study study = studyOf({pathOf(first)}, assignments, {pathOf(second)});
        Progress progress;
        return *Evaluator(study).evaluate(compareStage(), {.progress = progress});
    }

    static std::vector<Assignment> quickly() {
        return {{"calibrate.evaluations", 16.0}, {"calibrate.replicates", 3.0}, {"fit.hold_out", "4"}};
    }

private Q_SLOTS:
    void theSecondSetIsNotReadAsTheFirstIs() {
        const std::vector<std::pair<std::string, Assignment>> cases{
            {"video_px.csv", {"import.scale", 0.02}},
            {"frames25.csv", {"import.fps", 25.0}},
            {"video_m.csv", {"clean.edits", "delete 3 0 99 1 1"}}};
        for (const auto& [first, setting] : cases) {
            const GroupMeasures second =
                compared("compare-second-set/" + first, "compare-second-set/collars_m.csv", {setting})
                    .asRead[1]
                    .analysis->group;
            VERIFY_NEAR(second.summaryOf("cohesion").mean, 2.195, 0.005);
            VERIFY_NEAR(second.summaryOf("speed").mean, 1.52, 0.01);
        }
    }

    void studiesOfTheSecondReleaseKeepTheirRequests() {
        QCOMPARE(
            loadStudy(pathOf("window-results-vanish/cal.drover")).study.requestsFor(Request::fit, "calibrate").size(),
            1U);
        QCOMPARE(loadStudy(pathOf("window-results-vanish/lr.drover")).study.requestsFor(Request::fit, "learn").size(),
                 1U);
    }

    void anIdUnderOtherTrackingIsTheSameAnimalOrNone() {
        const auto firstPlaces = [](std::vector<Assignment> settings, bool edited) {
            if (edited) settings.push_back({"clean.edits", "delete 2 0 99"});
            const Recording made = read(pathOf("edits-drift/herd.mp4"), settings);
            const auto herd = made.tracks.herdOf(made.tracks.frames[10]);
            return std::vector(herd.begin(), herd.end());
        };
        const auto deletedUnder = [&](const std::vector<Assignment>& settings) {
            std::vector<Vec2> gone = firstPlaces(settings, false);
            std::erase_if(gone,
                          [left = firstPlaces(settings, true)](Vec2 one) { return std::ranges::count(left, one) > 0; });
            return gone;
        };
        const Vec2 meant = deletedUnder({}).at(0);
        for (const Assignment& other :
             {Assignment{"video.method", "network"}, Assignment{"video.region", "0,0,400,190"}})
            for (const Vec2 gone : deletedUnder({other})) VERIFY_AT_MOST(length(gone - meant), 5);
    }

    void aMovedPointTakesTheScale() {
        const Tracks tracks =
            read(pathOf("edits-drift/px.csv"), {{"clean.edits", "move 3 100 -906.3 -184.4"}, {"import.scale", 0.02}})
                .tracks;
        QVERIFY(std::ranges::any_of(tracks.herdOf(*tracks.findFrame(tracks.clips[0], 100)),
                                    [](Vec2 one) { return std::abs(one.x + 18.126) < 1e-6; }));
    }

    void whatWasConstantForAnIdFollowsIt() {
        const Recording made = read(pathOf("swap-keeps-sex/t.csv"),
                                    {{"analysis.write_samples", true}, {"clean.edits", "swap 1 8 20 1 1"}});
        const auto sex = std::ranges::find(made.extras.names, "sex") - made.extras.names.begin();
        std::set<std::pair<std::uint32_t, std::string>> sexes;
        for (std::size_t row = 0; row < made.tracks.animal.size(); ++row)
            sexes.emplace(made.tracks.animal[row], made.extras.rows.at(made.tracks.extra.at(row) - 1).at(sex));
        QCOMPARE(sexes.size(), made.tracks.animals.size());
    }

    void aFoldersChecksumCoversItsNames() {
        const Scratch scratch;
        copy(pathOf("cache-file-names/conds"), scratch / "conds", std::filesystem::copy_options::recursive);
        Study study = studyOf({scratch / "conds"});
        Progress progress;
        verifySources(study, progress);
        const std::string before = Evaluator(study).keyOf(readStage());
        for (const char* folder : {"conds/control", "conds/dog"})
            permissions(scratch / folder, std::filesystem::perms::owner_all);
        rename(scratch / "conds/control/t3.csv", scratch / "conds/dog/t3.csv");
        VERIFY_CONTAINS(joined(verifySources(study, progress)), "has changed");
        QVERIFY(Evaluator(study).keyOf(readStage()) != before);
    }

    void aFlightThatTheCameraSplitIsOne() {
        const Tracks tracks = read(realData("../cases/footage/split-flight/card")).tracks;
        QVERIFY(tracks.trials.size() == 1 && tracks.frames.size() == 100 && tracks.herdAnimals() == 9);
        VERIFY_NEAR(ScaleCheck::of(tracks).speed, 40, 2);
    }

    void theTelemetryOfEightDronesIsRead() {
        struct Known {
            const char* file;
            double latitude;
            double longitude;
            double height; ///< −1 where the file has only an altitude
            double focalLength;
        };
        for (const Known& one : std::initializer_list<Known>{{"air2s.srt", 41.424724, 2.234156, -1, 24},
                                                             {"matrice_300.srt", 36.6146, -6.112, 0.3, -1},
                                                             {"mavic3.srt", 3.41531, -3.3744, -2.4, 24},
                                                             {"mavic_air2.srt", 41.420684, 2.162162, -1, 24},
                                                             {"mavic_mini.SRT", 48.0771, -121.7458, 200.7, -1},
                                                             {"mavic_pro.SRT", -20.2533, 149.0251, 1.9, -1},
                                                             {"p4_rtk.SRT", -34.237922, -58.851745, 85.8, -1},
                                                             {"p4p_sample.SRT", 47.4692, 8.209, 45.6, -1}}) {
            const TelemetryCue cue = parseTelemetry(contentsOf(realData("dji-telemetry") / one.file)).at(0);
            const auto orNone = [](double value) { return std::isnan(value) ? -1 : value; };
            QVERIFY2(cue.latitude == one.latitude && cue.longitude == one.longitude &&
                         orNone(cue.height) == one.height && orNone(cue.focalLength) == one.focalLength,
                     one.file);
        }
    }

    void theClassifierHeedsTheSelection() {
        const auto toldApart = [](const std::vector<Assignment>& assignments) {
            return compared("compare-ignores-selection/C.csv", "compare-ignores-selection/D.csv", assignments)
                .realism.auc.value;
        };
        VERIFY_AT_MOST(toldApart({{"analysis.trials", "1-3"}}), 0.65);
        VERIFY_AT_LEAST(toldApart({}), 0.75);
    }

    void jitterAloneDoesNotTellTwoSetsApart() {
        QVERIFY(!compared("compare-jitter/real.csv", "compare-jitter/sim.csv").realism.tellsApart());
    }

    void aHerdThatComesLateIntoViewIsFittedWhole() {
        for (const char* method : {"calibrate", "learn"})
            QCOMPARE(fitOf(read(pathOf("first-frame-herd/late4.csv")), method, quickly())
                         .fitted.scenario.read<HerdSettings>()
                         .count,
                     12);
    }

    void aLooseHerdHasNoGiantBodies() {
        std::vector<Assignment> settings = quickly();
        settings.pop_back();
        VERIFY_AT_MOST(fitOf(read(pathOf("giant-bodies/loose.csv")), "calibrate", settings)
                           .fitted.scenario.read<HerdSettings>()
                           .bodyLength,
                       1.5);
    }

    void jitterOfStandingAnimalsIsNoRule() {
        VERIFY_CONTAINS(messageOf([] { fitOf(read(pathOf("over-100-percent/standing.csv")), "learn", quickly()); }),
                        "jitter");
    }
};

const bool studyCasesTest = enrol<StudyCasesTest>(Needs::realData);

} // namespace drover::test

#include "study_cases_test.moc"
