#include "analysis/law/power.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

namespace drover::test {

class PowerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void asMuchAsAPilotAsksForFindsThePlantedLawFourTimesInFive_data() {
        QTest::addColumn<bool>("inTrials");
        QTest::newRow("more trials") << true;
        QTest::newRow("a longer recording") << false;
    }

    void asMuchAsAPilotAsksForFindsThePlantedLawFourTimesInFive() {
        QFETCH(const bool, inTrials);
        constexpr double slope = -2;
        constexpr int tries = 300;
        double found = 0;
        for (std::uint64_t seed = 1; seed <= tries; ++seed) {
            Planted herd{.law = {35, slope},
                         .trials = inTrials ? 8 : 1,
                         .frames = inTrials ? 30 : 200,
                         .animals = 25,
                         .memory = 0.5,
                         .seed = seed};
            const Analysis pilot = analysisOf(plantedHerd(herd));
            const double effect = -slope * (pilot.law->ends[1].density - pilot.law->ends[0].density);
            const Power::Amount needed = Power::of(pilot)->neededFor(effect);
            if (inTrials) {
                herd.trials = static_cast<int>(std::min(needed.trials, 200.0));
                herd.seed += tries;
            } else {
                herd.frames = static_cast<int>(std::min(10 * needed.duration, 5000.0)); // the same herd, for longer
            }
            found += analysisOf(plantedHerd(herd)).law->verdict == Verdict::inverse ? 1 : 0;
        }
        qInfo("found in %.0f %%", 100 * found / tries);
        VERIFY_WITHIN(found / tries, 0.7, 0.92);
    }

    void aRecordingThatIsTooShortSaysHowLongItShouldBe() {
        const Analysis pilot = analysisOf(plantedHerd({.law = {45, -8}, .trials = 1, .memory = 0.9}));
        const double needed = Power::of(pilot)->neededFor(90).duration;
        QCOMPARE(needed, 50 * pilot.correlationTime);
        QVERIFY(std::ranges::any_of(pilot.law->doubts, [&](const std::string& doubt) {
            return doubt.ends_with("record " + durationInWords(needed, "s") + " or more");
        }));
    }
};

const bool powerTest = enrol<PowerTest>();

} // namespace drover::test

#include "power_test.moc"
