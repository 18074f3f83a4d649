#include "core/base/text.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

namespace drover::test {

class RealDataTest : public QObject {
    Q_OBJECT

    struct Reference {
        double intercept, slope, r, low, high;
        Verdict verdict;
    };

    static void compare(const std::optional<Fit>& fit, const Reference& reference) {
        QVERIFY(fit && fit->slopeInterval);
        VERIFY_RELATIVE(fit->line.intercept, reference.intercept, 0.005);
        VERIFY_RELATIVE(fit->line.slope, reference.slope, 0.005);
        VERIFY_RELATIVE(fit->r, reference.r, 0.005);
        VERIFY_RELATIVE(fit->slopeInterval->low, reference.low, 0.005);
        VERIFY_RELATIVE(fit->slopeInterval->high, reference.high, 0.005);
        QCOMPARE(fit->verdict, reference.verdict);
    }

    static Simulated likeUnder(const Recording& data, const DensityLaw& law, const char* dogs = "start") {
        Study study{.scenario = scenarioWith("pasture", {{"dogs.recorded", dogs}}), .likeData = true};
        study.scenario.setLaw(lawSettings(law));
        Progress progress;
        return simulate(study, &data.tracks, progress);
    }

    Recording sheep_ = read(sheepFile());
    Recording fish_ = read(fishFile());
    Analysis ofSheep_ = analysisOf(sheep_.tracks, {{"analysis.cell", 2.0}});
    Analysis ofFish_ = analysisOf(fish_.tracks, {{"analysis.cell", 5.0}});

private Q_SLOTS:
    // The expected figures are from an independent implementation of docs/method.md.
    void theSheepShowNoEffect() {
        QCOMPARE(sheep_.tracks.herdObservations(), 119'784U);
        VERIFY_RELATIVE(ofSheep_.law->samples, 115'492.0, 0.001);
        compare(ofSheep_.law, {28.813, 2.0974, 0.6926, -2.572, 6.767, Verdict::none}); // NOLINT(*-std-numbers)
        QVERIFY(!ofSheep_.law->provisional());
        VERIFY_RELATIVE(ofSheep_.law->medianDensity, 0.8266, 0.005);
        QCOMPARE(ofSheep_.cellLaw->points.size(), 270U);
        compare(ofSheep_.cellLaw, {24.649, 331.10, 0.3408, -114.6, 776.8, Verdict::none});
        VERIFY_NEAR(ofSheep_.correlationTime, 0.3, 0.01);
        const Line differenced = analysisOf(sheep_.tracks, {{"analysis.velocity", "positions"}}).law->line;
        VERIFY_RELATIVE(differenced.intercept, 25.36, 0.005);
        VERIFY_RELATIVE(differenced.slope, 1.464, 0.005);
    }

    void theFishShowAProvisionalInverseLaw() {
        QCOMPARE(fish_.tracks.herdObservations(), 160'663U);
        VERIFY_RELATIVE(ofFish_.law->samples, 108'267.0, 0.001);
        compare(ofFish_.law, {91.140, -213.83, -0.8643, -307.4, -120.3, Verdict::inverse});
        VERIFY_CONTAINS(joined(ofFish_.law->doubts), "too short");
        VERIFY_RELATIVE(ofFish_.law->medianDensity, 0.05938, 0.005);
        QCOMPARE(ofFish_.cellLaw->points.size(), 467U);
        compare(ofFish_.cellLaw, {47.880, 58.217, 0.0551, -55.04, 171.5, Verdict::none});
    }

    /// Jadhav et al. 2024 give cohesion 1.21 ± 0.34 m and polarization 0.85 ± 0.17.
    void theSheepHaveThePublishedMeasures() const {
        const GroupMeasures& group = ofSheep_.group;
        VERIFY_NEAR(group.summaryOf("cohesion").mean, 1.21, 0.005);
        VERIFY_NEAR(group.summaryOf("cohesion").sd, 0.34, 0.005);
        VERIFY_NEAR(group.summaryOf("polarization").mean, 0.85, 0.005);
        VERIFY_NEAR(group.summaryOf("polarization").sd, 0.17, 0.005);
        VERIFY_RELATIVE(group.summaryOf("speed").mean, 1.286, 0.005);
        VERIFY_RELATIVE(group.summaryOf("elongation").mean, 1.147, 0.005);
        VERIFY_RELATIVE(group.summaryOf("dog_distance").mean, 5.256, 0.005);
    }

    void theLoopCloses() {
        for (const DensityLaw& law :
             {lawFrom(*ofSheep_.law, ofSheep_, sheep_), DensityLaw{.intercept = 28.8, .slope = 2.1},
              DensityLaw{.intercept = 52, .slope = -9}}) {
            const Analysis output = analysisOf(readText(csvOf(likeUnder(sheep_, law).recording.tracks)).tracks);
            for (const double share : {0.1, 0.9}) {
                const double density = densityQuantile(output.rows.samples, share);
                qInfo("target %.2f, measured %.2f", law.line().at(density), output.law->line.at(density));
                VERIFY_NEAR(output.law->line.at(density), law.line().at(density), 3);
            }
        }
    }

    void theClassicFitAndTheFishsLawApplyByRelativeDensity() {
        const Feedback classic = likeUnder(sheep_, lawFrom(*ofSheep_.cellLaw, ofSheep_, sheep_)).feedback.value();
        QVERIFY(classic.densityRatio);
        VERIFY_AT_MOST(classic.achieved->largestGapTo(classic.target), 3);
        // The fish's spread of some 80° is matched within 3° on only about half the seeds. A miss must be reported.
        const Feedback fish = likeUnder(sheep_, lawFrom(*ofFish_.law, ofFish_, fish_)).feedback.value();
        QVERIFY(fish.densityRatio);
        QCOMPARE(std::ranges::count(fish.warnings, "law_missed", &Warning::code),
                 fish.achieved->largestGapTo(fish.target) > 3 ? 1 : 0);
    }

    void aFlockThatLeavesItsReplayedDogIsReported() {
        VERIFY_CONTAINS(joined(likeUnder(sheep_, {}, "replay").recording.warnings), "drifts from the replayed dog");
        VERIFY_AT_MOST(analysisOf(likeUnder(sheep_, {}).recording.tracks).group.summaryOf("dog_distance").median,
                       2 * ofSheep_.group.summaryOf("dog_distance").median);
    }

    void aRunLikeTheFishWarnsOfTheirTurnover() {
        VERIFY_CONTAINS(joined(likeUnder(fish_, {}).recording.warnings), "1,126 ids");
    }
};

const bool realDataTest = enrol<RealDataTest>(Needs::realData);

} // namespace drover::test

#include "real_data_test.moc"
