#include "analysis/law/sentences.h"
#include "core/base/safe_file.h"
#include "core/base/text.h"
#include "core/sim/scenario_file.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

namespace drover::test {

class FeedbackTest : public QObject {
    Q_OBJECT

    static Simulated simulated(const Scenario& scenario, const Tracks* like = nullptr) {
        Progress progress;
        return simulate({.scenario = scenario, .likeData = like != nullptr}, like, progress);
    }

    static Scenario under(const DensityLaw& law, const std::vector<Assignment>& more = {}) {
        Scenario scenario = scenarioWith("pasture");
        scenario.setLaw(lawSettings(law));
        scenario.assign(more);
        return scenario;
    }

private Q_SLOTS:
    void aMatchedLawIsWhatTheTracksMeasure() {
        Simulated result;
        std::array<double, 2> excess{};
        for (const std::int64_t seed : {1, 2, 3, 4}) {
            result = simulated(under({.intercept = 55, .slope = -9}, {{"run.seed", movedSeed(seed)}}));
            const Analysis analysis = analysisOf(result.recording.tracks);
            for (const std::size_t end : {0, 1}) {
                const double density = densityQuantile(analysis.rows.samples, end == 0 ? 0.1 : 0.9);
                excess[end] += (analysis.law->line.at(density) - (55 - 9 * density)) / 4;
            }
        }
        for (const double mean : excess) VERIFY_NEAR(mean, 0.0, 3);
        VERIFY_AT_MOST(result.feedback->input.at(1), 55 - 9);
        QVERIFY(result.feedback->constantNoise && !result.feedback->densityRatio);
        VERIFY_CONTAINS(result.feedback->sentence(), "Over 5 pairs of runs");
        VERIFY_AT_MOST(result.feedback->addedSlope.interval().high, 0);
    }

    void aDirectLawIsTheInput() {
        const Simulated result = simulated(under({.intercept = 40, .slope = -5}, {{"law.mode", "direct"}}));
        QVERIFY(result.feedback->input.line == Line({40, -5}) && result.feedback->input.densities == Range());
        VERIFY_AT_LEAST(result.feedback->achieved->fit.line.at(1), 35);
    }

    void aTargetBelowTheModelsOwnSpreadOrdersTheHerd() {
        const Feedback feedback = *simulated(under({.intercept = 12, .slope = 0})).feedback;
        qInfo("%s", feedback.sentence().c_str());
        VERIFY_AT_MOST(feedback.inputAt(feedback.achieved->fit.medianDensity), -5);
        VERIFY_AT_MOST(feedback.achieved->largestGapTo(feedback.target), 3);
        VERIFY_CONTAINS(feedback.sentence(), "turns the animals towards the herd's heading");
    }

    void aTargetBelowZeroIsReported() {
        VERIFY_CONTAINS(joined(simulated(under({.intercept = -5, .slope = -9})).recording.warnings),
                        "between 0° and 180°");
    }

    void aLawFromElsewhereIsAppliedByRelativeDensity() {
        const DensityLaw law{.intercept = 70, .slope = -200, .densityRange = Range{0.01, 0.2}, .medianDensity = 0.06};
        DensityLaw inPixels = law;
        inPixels.lengthUnit = "px";
        for (const auto& [given, reason] : {std::pair{law, "factor of 3"}, {inPixels, "unit of length"}}) {
            const Simulated result = simulated(under(given));
            VERIFY_CONTAINS(joined(result.recording.warnings), reason);
            const Fit& achieved = result.feedback->achieved->fit;
            VERIFY_NEAR(achieved.line.at(achieved.medianDensity), 70 - 200 * 0.06, 3);
        }
        inPixels.medianDensity.reset();
        VERIFY_CONTAINS(messageOf([&] { simulated(under(inPixels)); }), "no median_density");
    }

    void aSavedInputIsKeptUntilItsSettingsChange() {
        const Scratch scratch;
        const Simulated first = simulated(under({.intercept = 50, .slope = -5}, {{"run.steps", 300.0}}));
        writeFile(scratch / "s.toml", scenarioFileText(first.scenario));
        Scenario again = loadScenario(scratch / "s.toml");
        QCOMPARE(simulated(again).stateHash, first.stateHash);
        again.set("run.seed", 9.0);
        QVERIFY(simulated(again).feedback->input.line == first.feedback->input.line);
        again.set("law.intercept", 70.0);
        VERIFY_AT_LEAST(simulated(again).feedback->input.at(1), first.feedback->input.at(1) + 10);
    }

    void aRunLikeTheDataKeepsItsFramesItsStartAndItsDog() {
        std::string text = "trial,clip,frame,t,id,role,x,y\n";
        for (int frame = 100; frame < 130; ++frame) {
            const auto add = [&](const std::string& who, double x, double y) {
                text += fmt::format("May,b,{},{},{},{},{}\n", frame, frame / 4.0, who, 500'000 + x + frame / 4.0,
                                    4'000'000 + y);
            };
            for (int i = 0; i < 8; ++i) add(fmt::format("ewe{},sheep", i), i % 3, i * 0.4);
            if (frame < 110 || frame > 120) add("Fly,dog", -6, 1);
        }
        const Tracks real = readText(text).tracks;
        const Tracks like = simulated(scenarioWith("pasture", {{"dogs.recorded", "replay"}}), &real).recording.tracks;
        QVERIFY(like.simulated && like.units == real.units && like.velocity.empty());
        QCOMPARE(like.trials[0] + like.clips[0].name + like.animals[0].id + like.animals[8].id, "Maybewe0Fly");
        QCOMPARE(like.frames.size(), 29U); // the first frame has no velocities
        VERIFY_WITHIN(length(like.position[3] - real.position[real.frames[1].begin + 3]), 0, 1e-5);
        for (const Frame& frame : like.frames) {
            QCOMPARE(frame.time, static_cast<double>(frame.number) / 4);
            VERIFY_WITHIN(length(like.position[frame.herdEnd] - Vec2{500'000 - 6 + frame.time, 4'000'001}), 0, 1e-4);
        }
        VERIFY_CONTAINS(messageOf([&] { simulated(scenarioWith("pasture", {{"field.boundary", "walls"}}), &real); }),
                        "no room");
    }

    void theModelIsScaledToTheDataUnlessCalibrated() {
        const Tracks metres = plantedHerd({.law = {20, 0}, .trials = 1, .frames = 20});
        Tracks pixels = metres;
        for (Vec2& position : pixels.position) position = 64 * position;
        for (Vec2& velocity : pixels.velocity) velocity = 64 * velocity;
        const auto endOf = [](const Scenario& scenario, const Tracks& like) {
            return simulated(scenario, &like).recording.tracks.position.back();
        };
        VERIFY_WITHIN(length(endOf(loadScenario("pasture"), pixels) / 64 - endOf(loadScenario("pasture"), metres)), 0,
                      1e-3);
        QCOMPARE(simulated(scenarioWith("pasture", {{"herd.calibrated", true}}), &pixels)
                     .scenario.read<HerdSettings>()
                     .lengthScale,
                 1.0);
    }
};

const bool feedbackTest = enrol<FeedbackTest>();

} // namespace drover::test

#include "feedback_test.moc"
