#include "analysis/law/checks.h"
#include "analysis/study/study.h"
#include "core/base/statistics.h"
#include "core/space/centroid.h"
#include "core/tracks/tracks_builder.h"
#include "tests/support/herds.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

#include <QTest>
#include <numeric>

namespace drover::test {

class ChecksTest : public QObject {
    Q_OBJECT

    Tracks planted_ = plantedHerd({.law = {45, -8}});
    Progress progress_;

    /// Clouds that breathe, so that each animal's density changes in time. `motionAt` gives the speed and the spread in
    /// degrees.
    static Tracks breathingHerd(const std::function<Vec2(double density, Random&)>& motionAt, std::int64_t seed = 1,
                                std::uint32_t trials = 8) {
        TracksBuilder builder;
        for (std::uint32_t trial = 0; trial < trials; ++trial) {
            for (int frame = 0; frame < 150; ++frame) {
                for (std::uint32_t id = 0; id < 30; ++id) {
                    Random place(movedSeed(trial), 0, id, Purpose::placement);
                    builder.add({builder.clip(std::to_string(trial), "1"),
                                 builder.animal(std::to_string(id), Role::sheep),
                                 1.0 * frame,
                                 0.1 * frame,
                                 (4 + 1.5 * std::sin(frame * frame / 900.0)) * Vec2{place.uniform(), place.uniform()},
                                 {1, 0}});
                }
            }
        }
        Tracks tracks = std::move(builder).build().tracks;
        const std::vector<double> densities = analysisOf(tracks).rows.crowding.density;
        for (std::uint32_t row = 0; row < densities.size(); ++row) {
            Random random(movedSeed(seed), 0, row, Purpose::model);
            const Vec2 motion = motionAt(densities[row], random);
            tracks.velocity[row] = motion.x * direction(toRadians(motion.y) * random.normal());
        }
        return tracks;
    }

    LawChecks checksOn(const Tracks& tracks) { return checkLaw(tracks, analysisOf(tracks), progress_); }

private Q_SLOTS:
    void aTrueLawLeavesTheNullBandAndNoLawDoesNot() {
        VERIFY_AT_MOST(checksOn(breathingHerd([](double density, Random&) {
                           return Vec2{1, std::max(5.0, 45 - 5 * density)};
                       })).null.p,
                       0.005);
        // One herd in twenty with no law has p < 0.05 by chance, but not most of nine.
        std::vector<double> withNoLaw;
        for (std::int64_t seed = 1; seed <= 9; ++seed)
            withNoLaw.push_back(checksOn(breathingHerd([](double, Random&) { return Vec2{1, 30}; }, seed)).null.p);
        VERIFY_AT_LEAST(median(withNoLaw), 0.05);
    }

    void aSlopeThatSpeedExplainsGoesWhenSpeedIsHeld() {
        const auto fasterWhenCrowded = [](double density, Random& random) {
            const double speed = 1 + 0.3 * std::min(density, 5.0) + random.uniform();
            return Vec2{speed, 60 - 15 * speed};
        };
        const LawChecks checks = checksOn(breathingHerd(fasterWhenCrowded, 1, 24));
        QCOMPARE(checks.held[1].held, "speed");
        VERIFY_WITHIN(checks.held[0].slope.value, -6, -3);
        VERIFY_NEAR(checks.held[1].slope.value, 0.0, 0.8);
        const LawChecks ofATrueLaw = checksOn(plantedHerd({.law = {45, -8}, .trials = 64, .frames = 30}));
        VERIFY_RELATIVE(ofATrueLaw.held.back().slope.value, -8.0, 0.15);
    }

    void theSlopeWithNothingHeldFixedIsTheLaws() {
        const Analysis analysis = analysisOf(planted_);
        QCOMPARE(checkLaw(planted_, analysis, progress_).held[0].slope.margin, analysis.law->slope().margin);
        const Strata one(analysis.rows.samples.size());
        VERIFY_RELATIVE(slopeHolding(analysis, {&one, 1}).value, analysis.law->line.slope, 0.01);
    }

    void sensitivityIsTheAnalysisAtThatSetting() {
        for (const Sensitivity& moved : checksOn(planted_).sensitivities) {
            if (moved.key == "window") continue;
            QCOMPARE(moved.slopes[1].value,
                     analysisOf(planted_, {{"analysis." + moved.key, moved.values[1]}}).law->line.slope);
        }
    }

    void aPowerLawWinsWhenItIsTrueAndCanBeFedBack() {
        const auto recording = std::make_shared<const Recording>(
            Recording{breathingHerd([](double density, Random&) { return Vec2{1, 38 / std::sqrt(density)}; })});
        const AnalysedRecording power = analyseRecording(recording, {{"analysis.form", "power"}}, progress_);
        const FormFit& form = power.analysis->forms[static_cast<std::size_t>(LawForm::power)];
        VERIFY_NEAR(form.curve.bend.shape, -0.5, 0.06);
        VERIFY_WITHIN(form.overAffine.interval().high, -infinity, 0);
        QCOMPARE(readLaw(lawSettings(lawFrom(*power.analysis->law, *power.analysis, *recording))).curve().at(2),
                 form.curve.at(2));
        for (const auto& [name, intercept, slope] :
             {std::tuple{"power", 0.0, 45.0}, {"saturating", 65.0, -35.0}, {"constant", 45.0, 0.0}}) {
            const Study study{.scenario = scenarioWith("pasture", {{"law.form", name},
                                                                   {"law.intercept", intercept},
                                                                   {"law.slope", slope},
                                                                   {"law.shape", slope > 0 ? -0.2 : 1.0}})};
            const Feedback feedback = *prepareLaw(study, progress_).feedback;
            VERIFY_AT_MOST(feedback.achieved->largestGapTo(feedback.target), 3);
        }
    }

    void theOtherDensitiesAreRightOnALattice() {
        std::vector<Vec2> points(400);
        for (int i = 0; i < 400; ++i) points[i] = 0.5 * Vec2{1.0 * (i % 20), std::floor(i / 20.0)};
        std::vector<std::uint32_t> ids(points.size());
        std::iota(ids.begin(), ids.end(), 0);
        NeighbourSearch search;
        search.rebuild(points, ids, {10, 10});
        std::vector<Neighbour> scratch;
        VERIFY_NEAR(localDensity(search, 7, {DensityKind::voronoi, 5, 1}, scratch), 4.0, 1e-9);
        VERIFY_NEAR(localDensity(search, 7, {DensityKind::voronoi, 5, 0.2}, scratch), 1 / (pi * 0.04), 1e-9);
        VERIFY_NEAR(localDensity(search, 7, {DensityKind::radius, 5, 0.8}, scratch), 8 / (pi * 0.64), 1e-9);
        for (const char* kind : {"radius", "voronoi"})
            QCOMPARE(analysisOf(planted_, {{"analysis.density", kind}}).law->verdict, Verdict::inverse);
    }

    void theNeighboursAreTheReferenceForAMill() {
        Tracks mill = plantedHerd({.law = {10, 0}, .trials = 1, .frames = 10, .animals = 600});
        for (const Frame& frame : mill.frames)
            for (std::size_t row = frame.begin; row < frame.end; ++row)
                mill.velocity[row] = leftOf(unit(mill.position[row] - centroidOf(mill.herdOf(frame))));
        const auto spreadWith = [](const Tracks& tracks, const char* reference) {
            const Fit law = *analysisOf(tracks, {{"analysis.reference", reference}}).law;
            return law.line.at(law.medianDensity);
        };
        VERIFY_WITHIN(spreadWith(mill, "herd"), 90, 400);
        VERIFY_AT_MOST(spreadWith(mill, "neighbours"), 10);
        VERIFY_NEAR(spreadWith(planted_, "others") / spreadWith(planted_, "herd"), 40.0 / 39, 0.01);
    }

    void aChosenPartIsMeasuredAsIfAlone() {
        const Analysis chosen =
            analysisOf(planted_, {{"analysis.trials", "2, 3"}, {"analysis.to", 5.0}, {"analysis.slow_share", 0.0}});
        const Tracks alone = framesWhere(planted_, [&](std::size_t f) {
            const std::string& trial = planted_.trials[planted_.clips[planted_.frames[f].clip].trial];
            return (trial == "2" || trial == "3") && planted_.frames[f].time <= 5;
        });
        const Analysis expected = analysisOf(alone, {{"analysis.slow_share", 0.0}});
        QCOMPARE(chosen.law->line, expected.law->line);
        QCOMPARE(chosen.group.summaryOf("speed").count, expected.group.summaryOf("speed").count);
        const Analysis north = analysisOf(planted_, {{"analysis.region", "-1e6, 0, 1e6, 1e6"}});
        QVERIFY(north.rows.notSampled.notSelected > 0 &&
                std::ranges::all_of(north.rows.samples,
                                    [&](const Sample& one) { return planted_.position[one.row].y >= 0; }));
        VERIFY_CONTAINS(messageOf([&] { analysisOf(planted_, {{"analysis.trials", "77"}}); }),
                        "names the trial \"77\"");
    }
};

const bool checksTest = enrol<ChecksTest>();

} // namespace drover::test

#include "checks_test.moc"
