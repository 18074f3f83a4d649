#include "analysis/compare/comparison.h"
#include "analysis/law/checks.h"
#include "tests/support/files.h"
#include "tests/support/fits.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <QTest>

namespace drover::test {

class RealHerdTest : public QObject {
    Q_OBJECT

    Progress progress_;
    std::shared_ptr<const Recording> sheep_ = std::make_shared<const Recording>(read(sheepFile()));

private Q_SLOTS:
    void theSheepsLeadershipAndYardsticksAreAsKnown() {
        const Comparison same = compare(sheep_, sheep_, {}, progress_);
        qInfo("leadership r %.3f, over the animals %.3f; yardstick %.3f", same.leadership[0].r,
              same.leadership[0].rOfAnimals, same.fiveMeasureYardstick);
        // The paper has 0.85. Two other implementations of its definition give 0.874 and 0.891, as a mean over 14
        // points is sensitive to single near ties.
        VERIFY_WITHIN(same.leadership[0].r, 0.85, 0.9);
        const std::array known{0.39, 0.45, 0.17, 0.55, 0.09};
        for (std::size_t m = 0; m < known.size(); ++m)
            VERIFY_NEAR(std::ranges::find(same.measures, fiveMeasures[m], &MeasureComparison::name)->yardstick.median,
                        known[m], 0.03);
    }

    void theSheepsCheckThatDisagreesIsNamed() {
        const Analysis analysis = analysisOf(sheep_->tracks);
        VERIFY_CONTAINS(checkLaw(sheep_->tracks, analysis, progress_).sentence(analysis),
                        "With speed held fixed, the slope is −2.16");
    }

    void inTheSheepSpeedMattersMoreThanDensity() {
        const Analysis analysis = analysisOf(sheep_->tracks, {{"analysis.slow_share", 0.0}});
        const LawChecks checks = checkLaw(sheep_->tracks, analysis, progress_);
        qInfo("%s", checks.sentence(analysis).c_str());
        VERIFY_WITHIN(checks.spreadBySpeed.front().y, 80, 120);
        VERIFY_NEAR(checks.spreadBySpeed.back().y, 12.15, 0.1); // the fastest twentieth, by NumPy
        const auto running = std::ranges::find_if(checks.spreadBySpeed, [](Vec2 bin) { return bin.x > 2; });
        VERIFY_NEAR(running->y, 17.0, 3);
    }

    void theLearnedSheepKeepTheirDogAndForecastBetterThanAStraightLine() {
        const FittedHerd made = fitOf(*sheep_, "learn");
        qInfo("%s %s", made.realism->verdict().c_str(), made.realism->forecastSentence().c_str());
        VERIFY_NEAR(learningOf(made).interval.chosen.time, 0.5, 1e-6);
        VERIFY_AT_LEAST(made.realism->auc.value, 0.8); // what holding the same trials out by hand gives
        VERIFY_AT_MOST(made.realism->forecast.horizons[2].ratio(), 1);
        const MotionMeasure& dog = made.realism->motion[featureNamed("dog_distance")];
        VERIFY_NEAR(dog.means[1], dog.means[0], 1.5);
    }

    void herdsWithoutADogCanBeCalibrated() {
        for (const std::filesystem::path& file : {fishFile(), realData("goats-gps")}) {
            const FittedHerd made =
                fitOf(read(file), "calibrate", {{"calibrate.evaluations", 32.0}, {"calibrate.replicates", 3.0}});
            QVERIFY(std::isfinite(made.ranking[0].fitted.of("five_measure").value));
            QVERIFY(std::ranges::count(calibrationOf(made).fit.idle, "herd.dog_range") == 1);
        }
    }
};

const bool realHerdTest = enrol<RealHerdTest>(Needs::realData);

} // namespace drover::test

#include "real_herd_test.moc"
