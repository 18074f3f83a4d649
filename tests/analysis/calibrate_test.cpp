#include "analysis/calibrate/free_parameters.h"
#include "analysis/calibrate/posterior.h"
#include "analysis/calibrate/simulator.h"
#include "analysis/evidence/evidence.h"
#include "analysis/fit/calibration_chapter.h"
#include "analysis/study/stage.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/sim/plausible_herds.h"
#include "core/sim/scenario_file.h"
#include "tests/support/files.h"
#include "tests/support/fits.h"
#include "tests/support/herds.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"
#include "tests/support/walking_herd.h"

#include <QTest>

namespace drover::test {

class CalibrateTest : public QObject {
    Q_OBJECT

    Progress progress_;
    Recording herd_{plantedHerd({.law = {45, -8}}), "herd"};

    /// It shows the first coordinate, the sum of the next two, and nothing of the fourth.
    static Misfits toy(const Point& at, Random random) {
        Misfits seen;
        for (const double exact : {at[0], square(at[0]), at[1] + at[2], at[1] + at[2] - at[0]})
            seen.push_back(exact + 0.04 * random.normal());
        return seen;
    }

    static std::vector<Point> inferred(const Misfits& observed, std::uint64_t seed) {
        const auto simulate = [&](const Point& at, std::size_t index) {
            Misfits seen = toy(at, Random(seed, index, 0, Purpose::model));
            std::ranges::transform(seen, observed, seen.begin(), std::minus());
            return seen;
        };
        return posteriorOf({Point(4, 0.5), 600, seed, simulate, {}, [](const auto&) { return true; }}).value().sample;
    }

    static Range intervalOf(std::span<const Point> points, const std::function<double(const Point&)>& of) {
        return {quantile(points, of, 0.05), quantile(points, of, 0.95)};
    }

private Q_SLOTS:
    void intervalsHoldNineInTenOfWhatWasPlanted() {
        double held = 0;
        constexpr int trials = 60;
        for (int trial = 0; trial < trials; ++trial) {
            const auto seed = static_cast<std::uint64_t>(movedSeed(trial + 1));
            Random random(seed, 0, 0, Purpose::placement);
            const Point truth{random.uniform(), random.uniform(), random.uniform(), random.uniform()};
            const std::vector<Point> points = inferred(toy(truth, random), seed);
            for (std::size_t d = 0; d < truth.size(); ++d)
                held += intervalOf(points, [d](const Point& at) { return at[d]; }).contains(truth[d]) ? 1 : 0;
        }
        VERIFY_WITHIN(held / (4 * trials), 0.84, 0.96);
    }

    void aForceMayBeZeroAndAHerdThatIsRejectedPinsNothing() {
        const FreeParameter force = freeParametersOf(scenarioWith("pasture"), "alignment").at(0);
        QCOMPARE(force.valueAt(0), 0.0);
        QCOMPARE(force.valueAt(force.placeOf(0.7)), 0.7);

        const auto herd =
            shared(fitOf({WalkingHerd{.frames = 60, .spread = 40}.tracks()}, "calibrate",
                         {{"calibrate.parameters", "alignment,attraction"}, {"calibrate.evaluations", 200.0}}));
        QVERIFY(herd->realism->rejects());
        Chapter chapter;
        describeCalibration(herd, chapter);
        for (const Json& parameter : chapter.summary["calibration"]["parameters"])
            QVERIFY(parameter["pinned"] == false);
        VERIFY_CONTAINS(chapter.summary["calibration"]["sentences"]["parameters"].get<std::string>(),
                        "No number is pinned");
    }

    void whatTradesOffIsKnownOnlyTogether() {
        const std::vector<Point> points = inferred({0.5, 0.25, 1, 0.5}, static_cast<std::uint64_t>(movedSeed(1)));
        VERIFY_WITHIN(intervalOf(points, [](const Point& at) { return at[0]; }).size(), 0.06, 0.11); // 0.083 exactly
        VERIFY_AT_LEAST(intervalOf(points, [](const Point& at) { return at[1]; }).size(), 0.7);
        VERIFY_AT_MOST(intervalOf(points, [](const Point& at) { return at[1] + at[2]; }).size(), 0.15);
        VERIFY_NEAR(intervalOf(points, [](const Point& at) { return at[3]; }).size(), 0.9, 0.05);
    }

    void theSimulatorAnswersAnyClientInRealUnits() {
        const Evidence evidence(knownFlock(), {}, {}, "fit.hold_out", progress_);
        const Target target = evidence.targetOf(evidence.fitted(), progress_);
        const Simulator simulator(scenarioWith("pasture"), target, distributionObjective(target, {"speed"}), {});
        const Point start = simulator.start();
        QVERIFY(simulator.costAt(start, 1) == simulator.costAt(start, 1) &&
                simulator.costAt(start, 1) != simulator.costAt(start, 2));
        QCOMPARE(std::ranges::count(simulator.parameters(), "herd.dog_repulsion", &FreeParameter::key), 0);
        QCOMPARE(simulator.parameters()[0].key, "herd.personal_space");
        VERIFY_RELATIVE(simulator.realValueAt(0, start), simulator.scenarioAt(start).traits().personalSpace, 0.01);
    }

    void aHerdTooSmallForALawCanBeCalibrated() {
        const Recording few{plantedHerd({.law = {20, 0}, .trials = 2, .frames = 40, .animals = 3}), "few"};
        for (const Scenario& start : {scenarioWith("pasture"), scenarioWith("pasture", {{"law.enabled", false}})}) {
            const FittedHerd made =
                fitOf(start.read<LawUse>().enabled ? few : herd_, "calibrate",
                      {{"calibrate.parameters", "graze_speed"}, {"calibrate.evaluations", 240.0}}, start);
            const std::vector<FittedValue> values = calibrationOf(made).fit.values;
            QCOMPARE(values.size(), 3U); // with the two scales
            QVERIFY(values[0].interval.size() > 0);
            QVERIFY(made.noises.empty() && !made.fitted.scenario.usesLaw());
        }
    }

    void plausibleHerdsSurviveAFileAndYieldToTheUser() {
        const Scenario fitted = scenarioWith("pasture", {{"herd.alignment", 2.0}, {"herd.copy", 0.5}});
        std::vector<Scenario> others(150, fitted);
        others[1].assign({{"herd.alignment", 3.0}, {"herd.copy", 0.25}});
        const Scratch scratch;
        Scenario saved = loadScenario(scratch.write("fit.toml", scenarioFileText(withPlausibleHerds(fitted, others))));
        const auto drawn = [&](const char* key) { return std::get<double>(plausibleHerd(saved, 1).given().at(key)); };
        QVERIFY(plausibleHerdCount(saved) == 150 && drawn("herd.alignment") == 3);
        saved.set("herd.alignment", 7.0);
        QVERIFY(drawn("herd.alignment") == 7 && drawn("herd.copy") == 0.25);
        saved.set("plausible.keys", "herd.copy");
        VERIFY_CONTAINS(messageOf([&] { drawn("herd.copy"); }), "needs a number for each of plausible.keys");
        saved.set("plausible.keys", "herd.alinement,herd.copy");
        VERIFY_CONTAINS(messageOf([&] { drawn("herd.copy"); }), "\"herd.alinement\", which is no setting");
        saved.set("herd.model", "boids");
        QCOMPARE(plausibleHerdCount(saved), 0U);
    }

    void aSavedScenarioStartsALargerHerdOnMoreGround() {
        const Scratch scratch;
        for (const bool chosen : {false, true}) {
            Scenario small = scenarioWith("pasture", {{"herd.count", 50.0}});
            if (chosen) small.set("herd.start_radius", 8.0);
            Scenario saved = loadScenario(scratch.write("saved.toml", scenarioFileText(small)));
            saved.set("herd.count", 200.0);
            QCOMPARE(std::get<double>(saved.complete().at("herd.start_radius")), chosen ? 8 : 15.6);
        }
    }

    void knownNumbersAndAPlantedLawAreRecovered() {
        const FittedHerd herd =
            fitOf(knownFlock(), "calibrate",
                  {{"calibrate.parameters", "personal_space,flee_speed,wall_distance"},
                   {"calibrate.evaluations", 800.0},
                   {"calibrate.bodies", false}, // as the planted sheep have none
                   {"calibrate.hold_out", "1,2"},
                   {"calibrate.measures", "cohesion,polarization,speed,nearest_neighbour,dog_distance,law"}},
                  scenarioWith("pasture", {{"herd.calibrated", true}})); // which keeps the numbers that are not fitted
        const Calibration made = calibrationOf(herd);
        const SpreadCurve sigma = *made.fit.scenario.read<LawUse>().input();
        qInfo("personal space %.2f, flee speed %.2f, noise %s", made.fit.values[0].realValue,
              made.fit.values[1].realValue, formulaOf(sigma).c_str());
        VERIFY_RELATIVE(made.fit.values[0].realValue, 1.6, 0.1);
        VERIFY_RELATIVE(made.fit.values[1].realValue, 1.7, 0.1);
        const Analysis known = analysisOf(knownFlock().tracks);
        for (const double share : {0.25, 0.75}) {
            const double density = densityQuantile(known.rows.samples, share);
            VERIFY_NEAR(sigma.at(density), 30 - 6 * density, 4);
        }
        QVERIFY(made.dogIsLearned && herd.fitted.scenario.read<DogSettings>().recorded == RecordedDogs::start);
        QVERIFY(made.fit.values[0].pinned && made.fit.values[1].pinned);
        VERIFY_AT_MOST(made.fit.values[0].realInterval.size(), 0.3);
        QCOMPARE(made.fit.draws.size(), 200U);
        QCOMPARE(plausibleHerdCount(herd.fitted.scenario), 40U);
        QCOMPARE(made.fit.idle, std::vector<std::string>{"herd.wall_distance"});

        // The result is an ordinary scenario, which keeps the fitted input in its own field.
        const Simulated run = simulate({.scenario = herd.fitted.scenario}, nullptr, progress_);
        QCOMPARE(run.scenario.read<LawUse>().input()->line, sigma.line);
        QCOMPARE(run.outcome.success, true);
    }

    void simulatedTracksAreFittedAsRealOnesAre() {
        Recording flock = knownFlock();
        const auto fitted = [&] {
            return fitOf(flock, "calibrate",
                         {{"calibrate.hold_out", "3"},
                          {"calibrate.evaluations", 32.0},
                          {"calibrate.replicates", 3.0},
                          {"calibrate.dog", "replay"}})
                .fitted.scenario;
        };
        Scenario ofSimulated = fitted();
        flock.tracks.simulated = false;
        Scenario ofReal = fitted();
        for (Scenario* one : {&ofSimulated, &ofReal})
            for (const char* key : {"law.source", "judged."}) one->unset(key);
        QVERIFY(ofSimulated.given() == ofReal.given());
        QVERIFY(ofReal.read<HerdSettings>().bodies);
    }

    void heldOutTrialsAndThreadsTakeNoPartInTheFit() {
        const std::vector<Assignment> settings{{"calibrate.hold_out", "3"},
                                               {"calibrate.evaluations", 112.0},
                                               {"calibrate.replicates", 3.0},
                                               {"calibrate.parameters", "copy"},
                                               {"calibrate.rivals", "strombom"}};
        Recording flock = knownFlock();
        const FittedHerd first = fitOf(flock, "calibrate", settings);
        for (const Frame& frame : flock.tracks.framesOf(flock.tracks.clips[2]))
            for (std::size_t row = frame.begin; row < frame.end; ++row)
                flock.tracks.position[row] = 3 * flock.tracks.position[row];
        setThreadLimit(1);
        const FittedHerd second = fitOf(flock, "calibrate", settings);
        setThreadLimit(0);
        std::array herds{first.fitted.scenario, second.fitted.scenario};
        for (Scenario& one : herds) one.unset("judged."); // which is of the held-out trials
        QVERIFY(herds[0] == herds[1]);
        QVERIFY(first.ranking[0].heldOut.replicates != second.ranking[0].heldOut.replicates);
        QCOMPARE(first.ranking.size(), 3U);
    }

    void aCancelKeepsTheBestSoFar() {
        Progress progress;
        const FittedHerd made =
            fitHerd(herd_,
                    {"calibrate",
                     scenarioWith("pasture"),
                     {{"calibrate.replicates", std::int64_t{3}}, {"calibrate.evaluations", std::int64_t{200}}},
                     [&](const Scenario&) { progress.interrupt(); }},
                    progress);
        QVERIFY(made.fitted.interrupted && made.fitted.scenario.read<HerdSettings>().calibrated);
        VERIFY_CONTAINS(joined(made.warnings), "The fit was stopped");
        VERIFY_CONTAINS(made.split.judgedOn, "only the first 1 of 4 held-out parts");
        QVERIFY(calibrationOf(made).fit.draws.empty());
    }

    void whatCannotBeCalibratedIsRefused() {
        const auto refusal = [&](const Recording& recording, const std::vector<Assignment>& settings) {
            return messageOf([&] { fitOf(recording, "calibrate", settings); });
        };
        VERIFY_CONTAINS(refusal(herd_, {{"calibrate.hold_out", "2,x"}}), "names the trial \"x\"");
        VERIFY_CONTAINS(refusal(herd_, {{"calibrate.hold_out", joined(herd_.tracks.trials)}}), "leaves none");
        VERIFY_CONTAINS(refusal(herd_, {{"calibrate.parameters", "atraction"}}), "Did you mean \"herd.attraction\"");
        VERIFY_CONTAINS(refusal({plantedHerd({.trials = 1, .frames = 5})}, {}), "too little data");
    }
};

const bool calibrateTest = enrol<CalibrateTest>();

} // namespace drover::test

#include "calibrate_test.moc"
