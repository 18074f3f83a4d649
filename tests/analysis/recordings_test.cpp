#include "analysis/recording/scale_check.h"
#include "analysis/stages/analysis_stage.h"
#include "analysis/stages/read_stage.h"
#include "analysis/study/evaluator.h"
#include "analysis/study/recording_list.h"
#include "analysis/study/study_sources.h"
#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

namespace drover::test {

/// A study of several recordings: finding them, scaling them and pooling them.
class RecordingsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Tracks flock_;
    Evaluator results_; ///< shared, so that each flight is tracked once
    Progress progress_;

    std::shared_ptr<const Recording> dataOfStudy(const Study& study) {
        results_.setStudy(study);
        return results_.evaluate(readStage(), {progress_});
    }
    std::filesystem::path flight() const { return scratch_ / "field/calm/a.mp4"; }

    /// Three animals that walk east at one unit a frame. The names of the columns say which units those are.
    std::filesystem::path table(const std::string& name, const std::string& header, int apart = 5) const {
        std::string text = header + '\n';
        for (int frame = 0; frame < 20; ++frame)
            for (int id = 0; id < 3; ++id) text += fmt::format("{},{},{},{}\n", frame, id, frame, apart * id);
        return scratch_.write(name, text);
    }
    static double speedOf(const Recording* one) { return ScaleCheck::of(one->tracks).speed; }

private Q_SLOTS:
    void initTestCase() {
        flock_ = filmShortFlight(flight(), 1);
        filmShortFlight(scratch_ / "field/calm/b.mp4", 2, 28);
        filmShortFlight(scratch_ / "field/dog/DJI_0001.mp4", 3);
        splitVideo(scratch_ / "field/dog/DJI_0001.mp4", 14, scratch_ / "field/dog/DJI_0002.mp4");
        filmShortFlight(scratch_ / "field/dog/DJI_0003.mp4", 4);
    }

    void foldersAreConditionsAndASplitFlightIsOneTrial() {
        const auto data = dataOfStudy(studyOf({scratch_ / "field"}, {{"import.animal_length", 0.9}}));
        QCOMPARE(joined(data->tracks.trials), "DJI_0001, DJI_0003, a, b");
        QVERIFY(data->tracks.conditions.of("b") == "calm" && data->tracks.conditions.of("DJI_0001") == "dog");
        QVERIFY(data->members()[2]->tracks.frames.size() == 30 && data->members()[2]->tracks.identifiedAnimals() <= 9);
        QCOMPARE(studyOf({scratch_ / "field/dog"}, {{"video.files", "flights"}}).recordings.size(), 3U);
        QCOMPARE(studyOf({scratch_ / "field/dog"}, {{"video.files", "one-flight"}}).recordings.size(), 1U);
    }

    void flightsFromTwoHeightsNeedAScale() {
        VERIFY_CONTAINS(messageOf<NeedsSettings>([&] { dataOfStudy(studyOf({scratch_ / "field/calm"})); }),
                        "Each flight needs a scale");
        VERIFY_CONTAINS(messageOf<NeedsSettings>(
                            [&] { dataOfStudy(studyOf({scratch_ / "field/calm"}, {{"a:import.scale", 0.05}})); }),
                        "b needs a scale");
    }

    void theAnimalsLengthGivesTheScale() {
        const auto data = dataOfStudy(studyOf({flight()}, {{"import.animal_length", 0.9}}));
        VERIFY_NEAR(ScaleCheck::of(data->tracks).bodyLength, 0.9, 1e-6);
        VERIFY_RELATIVE(analysisOf(data->tracks).group.summaryOf("cohesion").mean,
                        analysisOf(flock_).group.summaryOf("cohesion").mean, 0.15);
    }

    void nothingThatComesAfterTheTrackingRepeatsIt() {
        Study study = studyOf({flight()});
        dataOfStudy(study);
        const auto tracking = results_.fresh(trackingStage("a"));
        study.assign({{"clean.from", 1.0}, {"clean.edits", "cut 1 15"}, {"import.dogs", "2"}});
        const auto inPixels = dataOfStudy(study);
        study.assign({{"import.scale", 0.05}, {"import.fps", 20.0}, {"clean.from", 0.5}}); // the same frames
        const auto scaled = dataOfStudy(study);
        const auto reach = [](const Tracks& tracks) { return length(tracks.position.back() - tracks.position[0]); };
        VERIFY_RELATIVE(reach(scaled->tracks), 0.05 * reach(inPixels->tracks), 1e-6);
        VERIFY_RELATIVE(scaled->tracks.frames.back().time, inPixels->tracks.frames.back().time / 2, 1e-6);
        QCOMPARE(scaled->tracks.frames.front().number, 10);
        setOwn(study.recordings[0], "video.ruler", "0, 0, 0, 100, 0, 10");
        addRecordings(study, {{{scratch_ / "field/calm/b.mp4"}, {}, {{"import.scale", 0.036}}}}, scaled.get());
        const auto both = dataOfStudy(study);
        VERIFY_RELATIVE(speedOf(both->members()[0]), 2 * speedOf(scaled.get()), 1e-6);
        QVERIFY(tracking && results_.fresh(trackingStage("a")) == tracking);

        results_.update(analysisStage(), {progress_});
        const std::string methods = methodsOf(Results{results_, {checksStage()}}.chapters());
        for (const char* part : {"ruler", "0.5 s", "edit"}) VERIFY_CONTAINS(methods, part);
    }

    void theMethodsSpeakOfNoDogWhereThereIsNone() {
        dataOfStudy(studyOf({flight()}));
        results_.update(analysisStage(), {progress_});
        const std::string methods = methodsOf(Results{results_, {checksStage()}}.chapters());
        QVERIFY2(methods.find("network") != std::string::npos && methods.find("dog") == std::string::npos,
                 methods.c_str());
    }

    void videosAndTablesArePooledOnceTheirUnitsAgree() {
        const Files mixed{flight(), table("collars.csv", "t_s,id,x_m,y_m")};
        VERIFY_CONTAINS(messageOf<NeedsSettings>([&] { dataOfStudy(studyOf(mixed)); }), "a needs a scale");
        const auto data = dataOfStudy(studyOf(mixed, {{"import.scale", 0.05}}));
        QCOMPARE(joined(data->tracks.trials), "a, collars");
        QCOMPARE(speedOf(data->members()[1]), 1.0);
    }

    void aSettingFillsInWhatAFileDoesNotState() {
        const Files files{table("px.csv", "frame,id,x_px,y_px", 7), table("m.csv", "t_s,id,x_m,y_m")};
        const std::vector<Assignment> given{{"import.scale", 0.5}, {"import.fps", 10.0}};
        for (const Tables tables : {Tables::together, Tables::apart}) {
            Study study;
            openRecordings(study, files, {}, given, tables, progress_);
            const Tracks tracks = dataOf(study).tracks;
            for (const Clip& clip : tracks.clips) {
                const Frame& last = tracks.framesOf(clip).back();
                const bool states = tracks.trials[clip.trial] == "m";
                VERIFY_NEAR(tracks.position[last.begin].x, states ? 19 : 9.5, 1e-9);
                VERIFY_NEAR(last.time, states ? 19 : 1.9, 1e-9);
            }
        }
    }

    void settingsFollowTheirTrialsThroughTheList() {
        Study study = studyOf({table("day1.csv", "t_s,id,x_m,y_m")},
                              {{"analysis.trials", "1"}, {"clean.edits", "delete 0 0 19"}});
        const Recording alone = dataOf(study);
        addRecordings(study, {{{table("day2.csv", "t_s,id,x_m,y_m", 6)}}}, &alone);
        const Recording both = dataOf(study);
        QVERIFY(study.settings.at("analysis.trials") == Value("day1"));
        QVERIFY(both.members()[0]->tracks.herdAnimals() == 2 && both.members()[1]->tracks.herdAnimals() == 3);
        removeRecording(study, "day1", &both);
        QCOMPARE(dataOf(study).tracks.herdObservations(), 60U);
    }

    void copiedCardsKeepTheirConditionsAndTheirOwnFiles() {
        for (int file = 0; file < 4; ++file)
            table(fmt::format("cards/{}/DCIM/100MEDIA/DJI_000{}.csv", file < 2 ? "calm" : "dog", file % 2),
                  "t_s,id,x_m,y_m", 3 + file);
        Study study;
        openRecordings(study, {scratch_ / "cards/calm/DCIM/100MEDIA", scratch_ / "cards/dog/DCIM/100MEDIA"}, {}, {},
                       Tables::apart, progress_);
        QCOMPARE(joined(dataOf(study).tracks.conditions.labels), "calm, dog");
        rename(scratch_ / "cards", scratch_ / "moved");
        relinkIn(study, scratch_ / "moved/calm/DCIM/100MEDIA");
        QCOMPARE(missingSources(study).size(), 2U);
        relinkIn(study, scratch_ / "moved");
        QVERIFY(missingSources(study).empty() && verifySources(study, progress_).empty() &&
                dataOf(study).tracks.trials.size() == 4);
    }

    void noVideoIsInAStudyTwice() {
        Study study = studyOf({scratch_ / "field/dog/DJI_0001.mp4"});
        const std::vector<RecordingEntry> card = studyOf({scratch_ / "field/dog"}).recordings;
        for (int again = 0; again < 2; ++again) addRecordings(study, card, nullptr);
        QVERIFY(study.recordings.size() == 2 && study.recordings[0].files == card[0].files);
    }

    void aNewScaleTakesThePlaceOfTheOld() {
        Study study = studyOf({flight()}, {{"import.animal_length", 2.0}});
        assignFillingIn(study, {{"import.scale", 0.05}}, progress_);
        VERIFY_NEAR(ScaleCheck::of(dataOfStudy(study)->tracks).bodyLength, 1, 0.15);
    }

    void aSecondSetKeepsTheRolesThatItStates() {
        const std::filesystem::path other =
            scratch_.write("roles.csv", csvOf(read(table("plain.csv", "t_s,id,x_m,y_m")).tracks));
        Evaluator results(studyOf({scratch_ / "plain.csv"}, {{"import.dogs", "1"}}, {other}));
        QCOMPARE(results.evaluate(readStage(), {progress_})->tracks.herdAnimals(), 2U);
        QCOMPARE(results.evaluate(readOtherStage(), {progress_})->tracks.herdAnimals(), 3U);
    }

    /// At 16 m with a lens of 24 mm, the picture is 24 m wide: 5 cm in each of its 480 pixels.
    void telemetryOffersAScale() {
        create_directories(scratch_ / "drone");
        copy_file(flight(), scratch_ / "drone/a.mp4");
        std::string cues;
        for (int second = 0; second < 3; ++second)
            cues += fmt::format("{0}\r\n00:00:0{0},000 --> 00:00:0{1},000\r\n2024-05-01 10:00:0{0}.000\r\n[focal_len: "
                                "24.00] [latitude: 54.5] [longitude: -3.25] [rel_alt: 16.000 abs_alt: 316.0]\r\n\r\n",
                                second, second + 1);
        scratch_.write("drone/a.SRT", cues);
        const Recording offered = read(scratch_ / "drone");
        QCOMPARE(offered.tracks.units.length, "px");
        VERIFY_CONTAINS(joined(offered.warnings), "level ground");
        const Telemetry flown = offered.footage->telemetry.value_or(Telemetry());
        QVERIFY(flown.latitude == 54.5 && flown.longitude == -3.25 && flown.start == "2024-05-01 10:00:00");
        VERIFY_RELATIVE(flown.scale, 0.05, 0.01);
        VERIFY_RELATIVE(analysisOf(read(scratch_ / "drone", {{"video.telemetry_scale", true}}).tracks)
                            .group.summaryOf("cohesion")
                            .mean,
                        analysisOf(flock_).group.summaryOf("cohesion").mean, 0.05);
    }
};

const bool recordingsTest = enrol<RecordingsTest>();

} // namespace drover::test

#include "recordings_test.moc"
