#include "analysis/calibrate/descent.h"
#include "analysis/compare/recording_faults.h"
#include "analysis/fit/fit_method.h"
#include "analysis/measure/selection.h"
#include "analysis/run/beyond_seen.h"
#include "analysis/study/study.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/support/fits.h"
#include "tests/support/herds.h"
#include "tests/support/ruled_herd.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

namespace drover::test {

class FitTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDescentFindsTheZeroOfNoisyMisfits() {
        const auto seed = static_cast<std::uint64_t>(movedSeed(1));
        const auto simulate = [&](const Point& at, std::size_t index) {
            Random random(seed, index, 0, Purpose::model);
            Misfits misfits{at[0] - 0.2, at[0] + at[1] - 1, square(at[2]) - 0.49};
            for (double& misfit : misfits) misfit = 3 * misfit + 0.2 * random.normal();
            return misfits;
        };
        const Point found =
            descend({Point(3, 0.5), 800, Descent().firstWidth, seed, simulate, [](const auto&) { return true; }});
        for (const auto& [place, planted] : {std::pair{0, 0.2}, {1, 0.8}, {2, 0.7}})
            VERIFY_NEAR(found[place], planted, 0.05);
    }

    void huddledAnimalsAreMeasuredByTheirBodiesAndFittedAsAFlock() {
        const Recording filmed = filmedFlock();
        const Analysis real = analysisOf(filmed.tracks);
        QCOMPARE(real.rows.estimator.orientation, Orientation::body);
        QCOMPARE(real.warnings.front().code, "orientation_from_bodies");

        const FittedHerd herd = fitOf(filmed, {});
        QVERIFY(herd.method == "flock" && herd.ranking.size() == 1);
        VERIFY_CONTAINS(herd.choiceSentence(), "The method learn was passed over.");
        QVERIFY(!herd.ranking[0].heldOut.replicates.empty());
        const Calibration made = calibrationOf(herd);
        QCOMPARE(made.likeness.size(), 15U);
        for (const Likeness& one : made.likeness) {
            qInfo("%s: %.3g, against the real %.3g", one.name.c_str(), one.simulated, one.real);
            if (one.name.ends_with("_spread")) VERIFY_NEAR(one.simulated, one.real, 5);
            if (one.name == "spacing") VERIFY_RELATIVE(one.simulated, one.real, 0.15);
            if (one.name == "density" || one.name == "cohesion" || one.name == "speed")
                VERIFY_RELATIVE(one.simulated, one.real, 0.3);
        }
        QVERIFY(herd.realism->law.isFitted);
        for (const FittedValue& one : made.fit.values) QVERIFY(one.interval.contains(one.value));
        VERIFY_CONTAINS(joined(beyondWhatWasSeen(herd.fitted.scenario)), "fear of dogs is assumed");
        Progress progress;
        QCOMPARE(simulate({.scenario = herd.fitted.scenario, .likeData = true}, &filmed.tracks, progress).orientation,
                 Orientation::body);
    }

    void theMethodThatCanShowTheRulesIsKept() {
        const FittedHerd herd = fitOf({RuledHerd{.trials = 4, .intervals = 60}.tracks(), "ruled"}, {},
                                      {{"calibrate.evaluations", 32.0}, {"calibrate.replicates", 3.0}});
        QCOMPARE(herd.method, "learn");
        QCOMPARE(herd.ranking.size(), fitMethods().size());
        VERIFY_CONTAINS(herd.choiceSentence(), "The method learn is kept, as");
        for (const Contender& one : herd.ranking) QVERIFY(one.auc.interval.contains(one.auc.value));
    }

    void aSelectionFitsAsTheFileThatIsCutToIt() {
        const Tracks whole = RuledHerd{.trials = 6, .intervals = 60}.tracks();
        const Tracks cut =
            framesWhere(whole, [&](std::size_t f) { return whole.clips[whole.frames[f].clip].trial < 3; });
        std::vector<Assignment> settings{{"learn.judge", false}, {"learn.adjust", false}};
        const Scenario ofCut = fitOf({cut}, "learn", settings).fitted.scenario;
        settings.push_back({"analysis.trials", joined(cut.trials, ",")});
        QVERIFY(fitOf({whole}, "learn", settings).fitted.scenario == ofCut);
    }

    void aBuiltInDogFollowsAHerdThatIsLikeTheData() {
        const Recording known = knownFlock();
        Progress progress;
        const auto dogDistance = [](const Tracks& tracks) {
            return analysisOf(tracks).group.summaryOf("dog_distance").median;
        };
        const Study study{.scenario = scenarioWith("pasture"), .likeData = true};
        QCOMPARE(study.scenario.read<DogSettings>().recorded, RecordedDogs::start);
        VERIFY_AT_MOST(dogDistance(simulate(study, &known.tracks, progress).recording.tracks),
                       2 * dogDistance(known.tracks));
    }
};

const bool fitTest = enrol<FitTest>();

} // namespace drover::test

#include "fit_test.moc"
