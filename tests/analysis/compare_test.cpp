#include "analysis/calibrate/calibration.h"
#include "analysis/compare/comparison.h"
#include "analysis/compare/recording_faults.h"
#include "analysis/study/sample_recording.h"
#include "analysis/study/study.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/tracks/tracks_builder.h"
#include "tests/support/herds.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

#include <QTest>

namespace drover::test {

class CompareTest : public QObject {
    Q_OBJECT

    Progress progress_;
    std::shared_ptr<const Recording> herd_ = recordingOf(plantedHerd({.law = {45, -8}}));

    static std::shared_ptr<const Recording> recordingOf(Tracks tracks) {
        return std::make_shared<const Recording>(Recording{std::move(tracks), "herd"});
    }

    /// Twenty short drives of twelve sheep, under an input noise of 30° − 6 ρ.
    static Recording knownFlock() {
        Scenario scenario = scenarioWith("pasture", {{"herd.count", 12.0},
                                                     {"herd.personal_space", 1.6},
                                                     {"herd.flee_speed", 1.7},
                                                     {"run.steps", 250.0},
                                                     {"field.boundary", "open"},
                                                     {"herd.start_heading", 45.0},
                                                     {"dogs.start", Pair{18, 19}},
                                                     {"dogs.strategy", "learned"},
                                                     {"law.input_intercept", 30.0},
                                                     {"law.input_slope", -6.0},
                                                     {"law.input_correlation_time", 0.3}});
        Recorder recorder = recorderFor(scenario);
        Progress progress;
        for (std::int64_t trial = 1; trial <= 20; ++trial) {
            scenario.set("run.seed", movedSeed(trial));
            runScenario(scenario, recorder, std::to_string(trial), progress);
        }
        return {std::move(recorder).finish(), "known"};
    }

private Q_SLOTS:
    void theDistanceIsTheAreaBetweenTheDistributions() {
        Random random(1, 0, 0, Purpose::placement);
        for (int trial = 0; trial < 50; ++trial) {
            std::array<std::vector<double>, 2> sets;
            for (auto& set : sets) {
                set.resize(1 + random.below(12));
                for (double& value : set) value = static_cast<double>(random.below(10));
                std::ranges::sort(set);
            }
            const auto shareUpTo = [](const std::vector<double>& set, double x) {
                return static_cast<double>(std::ranges::upper_bound(set, x) - set.begin()) /
                       static_cast<double>(set.size());
            };
            double area = 0;
            for (int x = 0; x < 10; ++x) area += std::abs(shareUpTo(sets[0], x) - shareUpTo(sets[1], x));
            VERIFY_NEAR(wasserstein(sets[0], sets[1]), area, 1e-12);
        }
    }

    void aSetIsAtNoDistanceFromItself() {
        const Comparison same = compare(herd_, herd_, {}, progress_);
        QCOMPARE(same.fiveMeasure, 0.0);
        QCOMPARE(same.measures.back().distance, 0.0);
        const std::vector<CellDifference> cells = same.differenceOf(MapFrame::ground);
        QVERIFY(!cells.empty() &&
                std::ranges::all_of(cells, [](const CellDifference& cell) { return cell.degrees == 0; }));
    }

    void whatCannotBeComparedIsRefused() {
        Tracks pixels = herd_->tracks;
        pixels.units.length = "px";
        VERIFY_CONTAINS(messageOf([&] { compare(herd_, recordingOf(pixels), {}, progress_); }), "but herd in px and s");
        VERIFY_CONTAINS(
            messageOf([&] { compare(herd_, recordingOf(plantedHerd({.trials = 1, .frames = 3})), {}, progress_); }),
            "too little to compare");
    }

    void theFrontOfADelayedLineLeads() {
        TracksBuilder builder;
        for (int frame = 0; frame < 300; ++frame)
            for (int rank = 0; rank < 6; ++rank)
                builder.add({builder.clip("1", "1"),
                             builder.animal(std::to_string(rank), Role::sheep),
                             1.0 * frame,
                             0.1 * frame,
                             {0.1 * frame - rank, 0.1 * (rank % 2)},
                             direction(0.5 * std::sin((frame - 3 * rank) / 15.0))});
        const Tracks line = std::move(builder).build().tracks;
        const Leadership found = leadershipOf(line, analysisOf(line).rows, progress_);
        for (const Leadership::Standing& one : found.standings) QCOMPARE(one.led, 5.0 - one.animal);
        VERIFY_NEAR(found.r, 1.0, 1e-3);
    }

    void theHeadlineNeverSaysMatchWhenTheClassifierTellsThemApart() {
        const Recording known = knownFlock();
        // Backwards in time it has the same distributions, but its dog leads.
        Tracks backwards = known.tracks;
        for (const Clip& clip : backwards.clips) {
            const std::span<const Frame> frames = known.tracks.framesOf(clip);
            for (std::size_t f = 0; f < frames.size(); ++f) {
                const std::size_t mirror = frames[frames.size() - 1 - f].begin;
                for (std::size_t row = frames[f].begin; row < frames[f].end; ++row) {
                    backwards.position[row] = known.tracks.position[mirror + row - frames[f].begin];
                    backwards.velocity[row] = -known.tracks.velocity[mirror + row - frames[f].begin];
                }
            }
        }
        const auto forwards = std::make_shared<const Recording>(known);
        const Comparison both = compare(forwards, recordingOf(backwards), {}, progress_);
        VERIFY_AT_MOST(both.fiveMeasure, 1e-6);
        QVERIFY(both.realism.tellsApart() && !asText(both.sentence()).contains("match"));
        VERIFY_CONTAINS(both.sentence(), "how squarely the dog is behind the herd");
        VERIFY_CONTAINS(compare(forwards, forwards, {}, progress_).sentence(), "The two sets match.");
    }

    void faultsAreMeasuredAsTheyWereGiven() {
        const Tracks clean =
            runOf(scenarioWith("vicsek", {{"herd.noise", 0.1}, {"herd.count", 100.0}, {"run.steps", 600.0}})).tracks;
        const RecordingFaults found = RecordingFaults::of(withFaults(clean, {2, 0.05, 0.02, 3}));
        QCOMPARE(found.interval, 2.0);
        VERIFY_RELATIVE(found.jitter, 0.05, 0.05);
        VERIFY_RELATIVE(found.lossChance, 0.02, 0.15);
        VERIFY_RELATIVE(found.gapFrames, 3.0, 0.15);
    }

    void knownNumbersAndAPlantedLawAreRecovered() {
        const Calibration made =
            calibrate(knownFlock(), scenarioWith("pasture", {{"herd.calibrated", true}}),
                      {{"calibrate.parameters", "personal_space,flee_speed,wall_distance"},
                       {"calibrate.hold_out", "1,2"},
                       {"calibrate.measures", "cohesion,polarization,speed,nearest_neighbour,dog_distance,law"}},
                      progress_);
        const SpreadCurve sigma = *made.fit.scenario.read<LawUse>().input();
        qInfo("personal space %.2f, flee speed %.2f, noise %s", made.fit.values[0].value, made.fit.values[1].value,
              formulaOf(sigma).c_str());
        VERIFY_RELATIVE(made.fit.values[0].value, 1.6, 0.1);
        VERIFY_RELATIVE(made.fit.values[1].value, 1.7, 0.1);
        const Analysis known = analysisOf(knownFlock().tracks);
        for (const double share : {0.25, 0.75}) {
            const double density = densityQuantile(known.rows.samples, share);
            VERIFY_NEAR(sigma.at(density), 30 - 6 * density, 4);
        }
        QVERIFY(made.dogIsLearned && made.result.scenario.read<DogSettings>().recorded == RecordedDogs::start);
        QVERIFY(made.fit.values[0].pinned && made.fit.values[1].pinned);
        QCOMPARE(made.fit.idle, std::vector<std::string>{"herd.wall_distance"});

        // The result is an ordinary scenario, which keeps the fitted input in its own field.
        const Simulated run = simulate({.scenario = made.result.scenario}, nullptr, progress_);
        QCOMPARE(run.scenario.read<LawUse>().input()->line, sigma.line);
        QCOMPARE(run.outcome.success, true);
    }

    void heldOutTrialsAndThreadsTakeNoPartInTheFit() {
        const Settings settings{{"calibrate.hold_out", "3"},
                                {"calibrate.evaluations", std::int64_t{32}},
                                {"calibrate.replicates", std::int64_t{3}},
                                {"calibrate.parameters", "copy"},
                                {"calibrate.rivals", "strombom"}};
        Recording flock = knownFlock();
        const Calibration first = calibrate(flock, scenarioWith("pasture"), settings, progress_);
        for (const Frame& frame : flock.tracks.framesOf(flock.tracks.clips[2]))
            for (std::size_t row = frame.begin; row < frame.end; ++row)
                flock.tracks.position[row] = 3 * flock.tracks.position[row];
        setThreadLimit(1);
        const Calibration second = calibrate(flock, scenarioWith("pasture"), settings, progress_);
        setThreadLimit(0);
        QVERIFY(first.result.scenario == second.result.scenario);
        QVERIFY(first.result.heldOut->replicates != second.result.heldOut->replicates);
        QCOMPARE(first.ranking.size(), 3U);
    }

    void aCancelKeepsTheBestSoFar() {
        Progress progress;
        const Calibration made = calibrate(*herd_, scenarioWith("pasture"), {{"calibrate.replicates", std::int64_t{3}}},
                                           progress, [&](const std::vector<Generation>& history) {
                                               if (history.size() == 2) progress.interrupt();
                                           });
        QVERIFY(made.fit.interrupted && made.fit.history.size() == 2 &&
                made.result.scenario.read<HerdSettings>().calibrated);
    }

    void whatCannotBeCalibratedIsRefused() {
        const auto refusal = [&](const Recording& recording, const Settings& settings) {
            return messageOf([&] { calibrate(recording, scenarioWith("pasture"), settings, progress_); });
        };
        VERIFY_CONTAINS(refusal(*herd_, {{"calibrate.hold_out", "2,x"}}), "names the trial \"x\"");
        VERIFY_CONTAINS(refusal(*herd_, {{"calibrate.hold_out", joined(herd_->tracks.trials)}}), "leaves none");
        VERIFY_CONTAINS(refusal(*herd_, {{"calibrate.parameters", "atraction"}}), "Did you mean \"herd.attraction\"");
        VERIFY_CONTAINS(refusal({plantedHerd({.trials = 1, .frames = 5})}, {}), "too little data");
    }
};

const bool compareTest = enrol<CompareTest>();

} // namespace drover::test

#include "compare_test.moc"
