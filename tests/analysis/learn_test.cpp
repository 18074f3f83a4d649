#include "analysis/clean/paths.h"
#include "analysis/compare/recording_faults.h"
#include "analysis/learn/rules.h"
#include "analysis/measure/selection.h"
#include "analysis/run/beyond_seen.h"
#include "analysis/study/study.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/safe_file.h"
#include "core/sim/scenario_file.h"
#include "tests/support/files.h"
#include "tests/support/fits.h"
#include "tests/support/herds.h"
#include "tests/support/ruled_herd.h"
#include "tests/support/runs.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

#include <QTest>

namespace drover::test {

class LearnTest : public QObject {
    Q_OBJECT
    Progress progress_;

    static IntervalChoice intervalIn(const Tracks& tracks) {
        return intervalOfRules(tracks, RecordingFaults::of(tracks).jitter, {});
    }
    RuleFindings findingsIn(const Tracks& tracks) { return regressRules(tracks, intervalIn(tracks), {}, progress_); }
    RuleFindings findingsOf(const RuledHerd& herd) { return findingsIn(herd.tracks()); }

    static const RuleResponse& responseOf(const RuleFindings& found, std::string_view name) {
        return *std::ranges::find(found.responses, name, &RuleResponse::name);
    }

    static bool helps(const RuleFindings& found, std::string_view topic) {
        return std::ranges::find(found.herd.topics, topic, &TopicTest::key)->helps();
    }

    /// Drives by the built-in learned herd and dog, one a trial.
    static Tracks drives(int trials, const std::vector<Assignment>& changes = {}) {
        Scenario scenario = scenarioWith(
            "learned-flock", {{"run.steps", 300.0}, {"field.boundary", "open"}, {"herd.start_heading", 35.0}});
        scenario.assign(changes);
        Recorder recorder = recorderFor(scenario);
        Progress progress;
        const std::int64_t first = 1000 * (scenario.read<RunSettings>().seed % 1000);
        for (int trial = 1; trial <= trials; ++trial) {
            scenario.set("run.seed", first + trial);
            runScenario(scenario, recorder, std::to_string(trial), progress);
        }
        return std::move(recorder).finish();
    }

private Q_SLOTS:
    void plantedRulesComeBackInsideTheirBands_data() {
        QTest::addColumn<double>("jitter");
        QTest::addColumn<double>("lost");
        QTest::newRow("clean") << 0.0 << 0.0;
        QTest::newRow("jittered") << 0.03 << 0.0;
        QTest::newRow("broken every three seconds") << 0.0 << 0.03;
    }

    void plantedRulesComeBackInsideTheirBands() {
        QFETCH(const double, jitter);
        QFETCH(const double, lost);
        double inside = 0;
        double points = 0;
        for (std::uint64_t seed = 1; seed <= 24; ++seed) {
            const RuledHerd herd{.jitter = jitter, .lost = lost, .seed = seed};
            const RuleFindings found = findingsOf(herd);
            const IntervalChoice interval = intervalIn(herd.tracks());
            VERIFY_NEAR(interval.chosen.time, 0.5, 1e-6);
            VERIFY_NEAR(interval.jitter, jitter, 0.005);
            for (const bool ofPull : {true, false}) {
                for (const ResponsePoint& point : responseOf(found, ofPull ? "attraction" : "alignment").points) {
                    inside +=
                        point.value.interval().contains(ofPull ? herd.pullAt(point.at.x) : herd.alignmentAt(point.at.x))
                            ? 1
                            : 0;
                    ++points;
                    if (seed == 1)
                        qInfo("%.2f m: %s against %.3f", point.at.x, point.value.text(2).c_str(),
                              ofPull ? herd.pullAt(point.at.x) : herd.alignmentAt(point.at.x));
                }
            }
            QVERIFY(helps(found, "attraction"));
        }
        qInfo("%.0f of %.0f points hold the planted value", inside, points);
        VERIFY_WITHIN(inside / points, 0.89, 0.99);
    }

    void jitterIsNoForce() {
        double pull = 0;
        int firm = 0;
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            const Tracks tracks =
                RuledHerd{.trials = 80, .intervals = 40, .pull = 0, .alignment = 0, .jitter = 0.1, .seed = seed}
                    .tracks();
            const RuleFindings found = findingsIn(tracks);
            pull += responseOf(found, "attraction").points[2].value.value / 6;

            firm += helps(found, "attraction") ? 1 : 0;
            VERIFY_AT_LEAST(intervalIn(tracks).chosen.time, 0.7);
        }
        VERIFY_NEAR(pull, 0.0, 0.02);
        VERIFY_AT_MOST(firm, 1);
    }

    void noiseFollowsDensityOnlyIfItDoes() {
        const RuleFindings planted = findingsOf({.noiseByDensity = -0.25});
        QVERIFY(planted.density.helps());
        VERIFY_NEAR(planted.densitySlope, -0.25, 0.08);
        VERIFY_NEAR(findingsOf({}).densitySlope, 0.0, 0.04);
    }

    void turningAndScalingTheFieldChangesNoFinding() {
        Tracks tracks = drives(5);
        const RuleFindings found = findingsIn(tracks);
        for (Vec2& position : tracks.position) position = 40 * turned(position, 1) + Vec2{1e3, -2e3};
        const RuleFindings moved = findingsIn(tracks);
        for (const auto rule : {&RuleFindings::herd, &RuleFindings::dog})
            for (std::size_t t = 0; t < (found.*rule).topics.size(); ++t)
                VERIFY_NEAR(std::fmax((moved.*rule).topics[t].gain.value, -1),
                            std::fmax((found.*rule).topics[t].gain.value, -1), 1e-4);
        for (std::size_t r = 0; r < found.responses.size() && found.responses[r].cell == 0; ++r) {
            const double scale = found.responses[r].name == "alignment" ? 1 : 40; // the others are accelerations
            for (std::size_t k = 0; k < found.responses[r].points.size(); ++k)
                VERIFY_NEAR(moved.responses[r].points[k].value.value / scale, found.responses[r].points[k].value.value,
                            1e-4);
        }
    }

    void whatShowsNoRulesIsRefusedWithItsCause() {
        const auto causeFor = [&](const std::string& table) {
            return messageOf([&] { fitOf(readText(table), "learn"); });
        };
        VERIFY_CONTAINS(causeFor("t,x,y\n0,1,1\n0,2,2\n1,1,2\n1,2,3\n"),
                        "table.csv: No rules can be learned without ids");
        VERIFY_CONTAINS(causeFor("t,id,x,y\n0,a,1,1\n1,a,2,2\n"), "too short or too broken");
        Tracks still = RuledHerd{.trials = 1}.tracks();
        for (std::size_t row = 0; row < still.position.size(); ++row)
            still.position[row] = {1.0 * still.animal[row], 0};
        VERIFY_CONTAINS(causeFor(csvOf(still)), "never moves");
        VERIFY_CONTAINS(messageOf<UsageError>([&] { fitOf({still}, "learn", {{"learn.hold_out", "1"}}); }),
                        "every trial");
    }

    void theResultIsAnOrdinaryScenarioAtAnyThreadCountWithoutTheHeldOutTrials() {
        Recording recording{drives(5), "drives"};
        const FittedHerd made = fitOf(recording, "learn", {{"learn.hold_out", "2"}});
        QVERIFY(made.split.namedTrials == std::vector<std::string>{"2"} &&
                made.realism->forecast.horizons[4].starts > 0);
        const auto withoutVerdict = [](Scenario scenario) {
            scenario.unset("judged.");
            return scenarioFileText(scenario);
        };
        const std::string text = withoutVerdict(made.fitted.scenario);
        QVERIFY(text.size() < 160'000); // its weights, and none of the tracks

        for (const Frame& frame : recording.tracks.framesOf(recording.tracks.clips[1]))
            recording.tracks.position[frame.begin].x += 1;
        setThreadLimit(1);
        QCOMPARE(withoutVerdict(
                     fitOf(recording, "learn", {{"learn.hold_out", "2"}, {"learn.judge", false}}).fitted.scenario),
                 text);
        setThreadLimit(0);
        const Scratch scratch;
        QCOMPARE(runOf(loadScenario(scratch.write("rules.toml", text))).stateHash,
                 runOf(made.fitted.scenario).stateHash);
    }

    void twoHalvesOfOneSimulationCannotBeToldApart() {
        const Tracks all = drives(48);
        const auto half = [&](std::uint32_t which) {
            return framesWhere(all, [&](std::size_t f) { return all.clips[all.frames[f].clip].trial / 24 == which; });
        };
        VERIFY_NEAR(realismBetween(half(0), half(1)).auc.value, 0.5, 0.15);

        // The rule of 0.2.0 has a key that changes just one thing.
        std::vector<Assignment> rule{
            {"herd.model", "learned"}, {"dogs.strategy", "learned"}, {"herd.start_radius", 1.8}};
        const Tracks usual = drives(24, rule);
        rule.push_back({"herd.adjust_drag", -0.25});
        const Realism other = realismBetween(usual, drives(24, rule));
        QVERIFY(other.tellsApart());
        VERIFY_CONTAINS(other.verdict(), "within the herd");
    }

    void missedDetectionsAndNewIdsAreNotTakenForBehaviour() {
        const Tracks whole = drives(12);
        std::vector<Path> paths = pathsOf(whole);
        Random random(static_cast<std::uint64_t>(movedSeed(1)), 0, 0, Purpose::analysis);
        for (Path& path : paths) std::erase_if(path.points, [&](const Observation&) { return random.chance(0.05); });
        std::vector<Path> pieces;
        for (const Path& path : paths) {
            for (std::size_t i = 0; i < path.points.size(); ++i) {
                if (i == 0 || random.chance(0.03))
                    pieces.push_back({path.clip, {std::to_string(pieces.size()), path.animal.role}, {}});
                pieces.back().points.push_back(path.points[i]);
            }
        }
        const Realism realism = realismBetween(whole, builderOf(pieces, whole).build().tracks);
        VERIFY_AT_LEAST(realism.followed[1], 0.95);
        VERIFY_AT_MOST(realism.auc.value, 0.65);
    }

    void aForecastOfStraightPathsIsKnown() {
        TracksBuilder builder;
        for (int frame = 0; frame <= 60; ++frame)
            for (int id = 0; id < 4; ++id)
                builder.add({.clip = builder.clip("1", "1"),
                             .animal = builder.animal(std::to_string(id), Role::sheep),
                             .frame = 1.0 * frame,
                             .time = frame / 10.0,
                             .position = {frame / 10.0, id + square(frame / 10.0)},
                             .velocity = {1, frame / 5.0}});
        const Tracks real = std::move(builder).build().tracks;
        Tracks late = real;
        for (const Frame& frame : late.frames)
            for (std::size_t row = frame.begin; row < frame.end; ++row) late.position[row].x -= frame.time / 2;
        for (const Forecast::Horizon& one : Forecast::of(late, real, {}, progress_).horizons) {
            VERIFY_NEAR(one.missed, one.time / 2, 1e-6);
            VERIFY_NEAR(one.missedStraightOn, square(one.time), 1e-6);
        }
    }

    void aDogThatTakesOnlyItsStartTakesNothingFromTheFramesBetween() {
        Tracks real = drives(2);
        Study study{.scenario = scenarioWith("learned-flock"), .likeData = true};
        const Simulated run = simulate(study, &real, progress_);
        QCOMPARE(run.recording.tracks.frames.size(), real.frames.size());
        for (const Clip& clip : real.clips)
            for (std::size_t row = real.frames[clip.firstFrame + 2].begin; row < real.frames[clip.endFrame - 1].begin;
                 ++row)
                real.position[row].y += 7;
        QCOMPARE(simulate(study, &real, progress_).stateHash, run.stateHash);
        for (std::size_t row = real.frames.back().begin; row < real.position.size(); ++row) real.position[row].y -= 30;
        QVERIFY(simulate(study, &real, progress_).stateHash != run.stateHash);

        study.scenario.set("dogs.recorded", "replay");
        QVERIFY(std::ranges::count(simulate(study, &real, progress_).recording.warnings, "strategy_ignored",
                                   &Warning::code) == 1);
    }

    void theLearnedDogHoldsItsHerdAtTheGoal() {
        std::vector<double> ends;
        for (std::int64_t seed = 1; seed <= 160; ++seed) {
            const Scenario scenario =
                scenarioWith("learned-flock", {{"run.seed", movedSeed(seed)}, {"goal.position", Pair{45, 35}}});
            ends.push_back(length(measuresOf(watchRun(scenario, 1500)).centroid - Vec2{45, 35}));
        }
        VERIFY_AT_MOST(median(ends), 5);
    }

    void whatGoesBeyondTheRecordingIsSaid() {
        QVERIFY(beyondWhatWasSeen(scenarioWith("learned-flock")).empty() &&
                beyondWhatWasSeen(scenarioWith("gate")).empty());
        VERIFY_CONTAINS(joined(beyondWhatWasSeen(scenarioWith("learned-flock", {{"herd.count", 200.0}}))),
                        "from 14 animals, and this herd has 200");
        VERIFY_CONTAINS(joined(beyondWhatWasSeen(scenarioWith("gate", {{"herd.model", "network"}}))), "fences");
        const Scenario far = scenarioWith(
            "learned-flock", {{"dogs.strategy", "replay"}, {"dogs.start", Pair{85, 5}}, {"run.steps", 50.0}});
        VERIFY_CONTAINS(joined(beyondWhatWasSeen(far, runOf(far).tracks)), "outside that for 100 %");
    }

    void aLawActsOnTopOfTheLearnedHerd() {
        const Study study{.scenario = scenarioWith("learned-flock", {{"law.intercept", 60.0}, {"law.slope", -8.0}})};
        const Feedback feedback = *prepareLaw(study, progress_).feedback;
        VERIFY_AT_MOST(feedback.achieved->largestGapTo(feedback.target), 3);
    }
};

const bool learnTest = enrol<LearnTest>();

} // namespace drover::test

#include "learn_test.moc"
