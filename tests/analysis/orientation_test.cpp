#include "analysis/law/checks.h"
#include "analysis/law/sentences.h"
#include "core/base/text.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

namespace drover::test {

class OrientationTest : public QObject {
    Q_OBJECT

    /// Stills of a planted herd whose bodies lie along its headings. Every other axis is given from its far end.
    static std::string stillsOf(const Tracks& herd, const std::string& column) {
        std::string text = "trial,frame,x,y,length," + column + "\n";
        for (const Frame& frame : herd.frames)
            for (std::size_t row = frame.begin; row < frame.end; ++row)
                text += fmt::format(
                    "{},{},{},{},2,{}\n", frame.clip, frame.number, herd.position[row].x, herd.position[row].y,
                    toDegrees(angleBetween({1, 0}, herd.velocity[row])) + (column == "axis" && row % 2 == 0 ? 180 : 0));
        return text;
    }

    Scratch scratch_;

private Q_SLOTS:
    void aPlantedLawComesBackFromAxesAloneAndFromFacings() {
        const Tracks herd = plantedHerd({.law = {30, -8}});
        const Line truth = analysisOf(herd).law->line;
        for (const std::string column : {"axis", "facing"}) {
            const Tracks stills = readText(stillsOf(herd, column)).tracks;
            const Analysis analysis = analysisOf(stills);
            QCOMPARE(analysis.warnings.front().code, "orientation_from_bodies");
            QCOMPARE(analysis.rows.estimator.isAxial(), column == "axis");
            VERIFY_RELATIVE(analysis.law->line.intercept, truth.intercept, 0.04);
            VERIFY_RELATIVE(analysis.law->line.slope, truth.slope, 0.12);
            VERIFY_CONTAINS(verdictSentence(*analysis.law, stills.units), "solid bodies that touch");
            Progress progress;
            VERIFY_CONTAINS(checkLaw(stills, analysis, progress).sentence(analysis), "edge");
            QCOMPARE(csvOf(readText(csvOf(stills)).tracks), csvOf(stills));
        }
    }

    void dataWithNoBodiesUsesItsVelocitiesAndSaysSo() {
        Tracks herd = plantedHerd({.law = {30, -8}, .trials = 1});
        herd.simulated = false;
        QCOMPARE(analysisOf(herd, {{"analysis.orientation", "body"}}).warnings.front().code,
                 "orientation_from_velocity");
    }

    void bodiesFollowTheFlipTheScaleAndTheirOwnUnits() {
        const BodyShape body = readText("frame,x (cm),y (cm),facing (rad),length (mm),width (mm)\n0,1,1,1,800,300\n",
                                        {{"import.y", "down"}})
                                   .tracks.body.at(0);
        VERIFY_NEAR(body.bearing, 360 - toDegrees(1), 1e-9);
        VERIFY_NEAR(body.length, 0.8, 1e-9);
        VERIFY_NEAR(body.width, 0.3, 1e-9);
        QVERIFY(readText("frame,id,x,y,facing\n0,1,1,1,north\n").tracks.body.empty());
    }

    void eachFrameIsMeasuredInItsOwnBodies() {
        const Tracks tracks = readText("frame,x,y,axis,length\n0,10,0,0,10\n0,30,0,90,10\n1,40,0,0,40\n1,120,0,90,40\n",
                                       {{"import.body_lengths", true}})
                                  .tracks;
        QVERIFY(tracks.units.length == "body length" && tracks.position[1] == tracks.position[3] &&
                tracks.position[3].x == 3);
        VERIFY_CONTAINS(messageOf([] { readText("frame,x,y\n0,1,1\n", {{"import.body_lengths", true}}); }),
                        "length=NAME");
    }

    void aHeadAndATailGiveAFacing() {
        const std::string poses = "scorer,s,s,s,s,s,s\nbodyparts,tail_base,tail_base,tail_base,nose,nose,nose\ncoords,"
                                  "x,y,likelihood,x,y,likelihood\n0,10,10,1,10,14,1\n1,10,10,0.1,10,14,1\n";
        const std::vector<BodyShape> bodies = readText(poses).tracks.body;
        QVERIFY(bodies.at(0).faces && bodies[0].length == 4 && !bodies[1].isKnown());
        VERIFY_NEAR(bodies[0].bearing, 270.0, 1e-9);
        VERIFY_NEAR(readText(poses, {{"import.spine", "tail_base, nose"}}).tracks.body.at(0).bearing, 90.0, 1e-9);
    }

    void orientedBoxesAndKeyPointsOfUltralyticsAreRead() {
        for (const char* row :
             {"0 0.4 0.45 0.6 0.45 0.6 0.55 0.4 0.55 7\n", "0 0.5 0.5 0.2 0.1 0.6 0.5 0.9 0.4 0.5 0.9 7\n"}) {
            const Tracks tracks =
                read(scratch_.write("clip_1.txt", row), {{"import.image_size", Pair{200, 100}}}).tracks;
            QCOMPARE(tracks.animals.at(0).id, "7");
            VERIFY_NEAR(tracks.position.at(0).x, 100.0, 1e-9);
            VERIFY_NEAR(tracks.body.at(0).length, 40.0, 1e-9);
            VERIFY_NEAR(std::remainder(tracks.body[0].bearing, 180), 0.0, 1e-9);
        }
    }

    void aLawOfAxesIsMatchedByASimulationsHeadings() {
        const auto stills = std::make_shared<const Recording>(
            readText(stillsOf(plantedHerd({.law = {30, -8}}), "axis"), {{"import.body_lengths", true}}));
        Progress progress;
        const AnalysedRecording real = analyseRecording(stills, {}, progress);
        Study study{.scenario = scenarioWith("pasture", {{"run.steps", 400.0}})};
        study.scenario.setLaw(lawSettings(lawFrom(*real.analysis->law, *real.analysis, *stills)));
        const Feedback feedback = *prepareLaw(study, progress).feedback;
        QCOMPARE(feedback.achieved->fit.orientation, Orientation::body);
        VERIFY_AT_MOST(feedback.achieved->largestGapTo(feedback.target), 4);
    }
};

const bool orientationTest = enrol<OrientationTest>();

} // namespace drover::test

#include "orientation_test.moc"
