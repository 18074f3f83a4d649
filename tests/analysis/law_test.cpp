#include "analysis/law/least_squares.h"
#include "analysis/law/sentences.h"
#include "core/base/text.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <random>

namespace drover::test {

class LawTest : public QObject {
    Q_OBJECT

    static Fit lawAfter(Tracks tracks, const std::function<Vec2(Vec2)>& change, Vec2 shift = {}) {
        for (Vec2& position : tracks.position) position = change(position) + shift;
        for (Vec2& velocity : tracks.velocity) velocity = change(velocity);
        return analysisOf(tracks).law.value();
    }

    static std::optional<Fit> quickLaw(const Tracks& tracks) {
        Progress progress;
        const Measurements rows = measureRows(tracks, {}, progress);
        return fitLocalLaw({rows, jackknifeUnits(tracks, rows.samples)});
    }

private Q_SLOTS:
    void leastSquaresGivesAnscombesLine() {
        const std::vector<Vec2> points{{10, 8.04}, {8, 6.95}, {13, 7.58},  {9, 8.81}, {11, 8.33}, {14, 9.96},
                                       {6, 7.24},  {4, 4.26}, {12, 10.84}, {7, 4.82}, {5, 5.68}};
        const LineFit fit = fitLine(points).value();
        VERIFY_NEAR(fit.line.intercept, 3.0, 0.001);
        VERIFY_NEAR(fit.line.slope, 0.5, 0.001);
        VERIFY_NEAR(fit.r, 0.816, 0.001);
        VERIFY_NEAR(studentT95(7), 2.3646, 0.0001);
        QVERIFY(!fitLine(std::array{Vec2{1, 2}, Vec2{1, 3}}));
    }

    void aPlantedLawIsRecovered() {
        for (const Line planted : {Line{45, -10}, Line{20, 8}}) {
            const Fit fit =
                analysisOf(plantedHerd({.law = planted, .trials = 160, .frames = 16, .animals = 150})).law.value();
            VERIFY_RELATIVE(fit.line.intercept, planted.intercept, 0.03);
            for (const FitPoint& bin : std::span(fit.points).first(19))
                VERIFY_RELATIVE(bin.spread, planted.at(bin.density), 0.04);
            // The last bin has a long tail of densities above its median, which steepens a rising line.
            VERIFY_RELATIVE(fit.line.slope, planted.slope, planted.slope < 0 ? 0.05 : 0.1);
            QCOMPARE(fit.verdict, planted.slope < 0 ? Verdict::inverse : Verdict::direct);
            QVERIFY(!fit.provisional());
        }
    }

    void turningMirroringShiftingAndScalingActAsTheyShould() {
        for (std::uint64_t seed = 1; seed <= 4; ++seed) {
            const Tracks tracks =
                plantedHerd({.law = {40, -6}, .trials = seed % 2 == 0 ? 2 : 6, .frames = 60, .seed = seed});
            const Fit plain = analysisOf(tracks).law.value();
            const double scale = 0.7 * static_cast<double>(seed);
            const std::vector<std::pair<Fit, double>> changed{
                {lawAfter(tracks, [&](Vec2 v) { return turned(v, scale); }), 1},
                {lawAfter(tracks, [](Vec2 v) { return Vec2{-v.x, v.y}; }), 1},
                {lawAfter(tracks, std::identity(), {5e5, 4e6}), 1},
                {lawAfter(tracks, [&](Vec2 v) { return scale * v; }), square(scale)}};
            for (const auto& [fit, factor] : changed) {
                VERIFY_RELATIVE(fit.line.intercept, plain.line.intercept, 1e-6);
                VERIFY_RELATIVE(fit.line.slope, factor * plain.line.slope, 1e-6);
                VERIFY_RELATIVE(fit.slopeInterval->size(), factor * plain.slopeInterval->size(), 1e-6);
            }
        }
    }

    void shufflingTheRowsChangesNothing() {
        const Tracks tracks = plantedHerd({.law = {40, -6}, .frames = 30});
        const std::string csv = csvOf(tracks);
        std::vector<std::string_view> lines = split(csv, '\n');
        std::shuffle(lines.begin() + 1, lines.end(), std::mt19937(1));
        const Tracks shuffled = readText(fmt::to_string(fmt::join(lines, "\n"))).tracks;
        QVERIFY(analysisOf(shuffled).law->line == analysisOf(tracks).law->line);
    }

    void aSimulationMeasuresTheSameAfterItsFile() {
        const Tracks tracks =
            runOf(scenarioWith("pasture", {{"run.steps", 300.0}, {"field.boundary", "periodic"}})).tracks;
        const Tracks back = readText(csvOf(tracks)).tracks;
        QVERIFY(back.simulated && back.period == tracks.period);
        QVERIFY(analysisOf(back).law->line == analysisOf(tracks).law->line);
        QVERIFY(analysisOf(back).cellLaw->slopeInterval == analysisOf(tracks).cellLaw->slopeInterval);
    }

    /// Trials that differ, and one long trial in blocks.
    void withNoEffectAboutOneVerdictInTwentyIsAFalseAlarm() {
        for (Planted planted :
             {Planted{.law = {30, 0}, .trials = 8, .frames = 30, .animals = 30, .memory = 0.7, .trialEffect = 1.5},
              Planted{.law = {30, 0}, .trials = 1, .frames = 400, .animals = 14, .memory = 0.7}}) {
            constexpr std::uint64_t tries = 1000;
            double alarms = 0;
            for (planted.seed = 1; planted.seed <= tries; ++planted.seed)
                alarms += quickLaw(plantedHerd(planted))->verdict == Verdict::none ? 0 : 1;
            qInfo("false alarms with %d trials: %.1f %%", planted.trials, 100 * alarms / tries);
            VERIFY_WITHIN(alarms / tries, 0.02, 0.09);
        }
    }

    void aShortRecordingIsProvisional() {
        // The correlation falls under 1/e after 10 frames, and a block has 20.
        const Analysis analysis =
            analysisOf(plantedHerd({.law = {45, -10}, .trials = 1, .frames = 200, .animals = 300, .memory = 0.9}));
        VERIFY_NEAR(analysis.correlationTime, 1.0, 0.11);
        VERIFY_CONTAINS(verdictSentence(*analysis.law, {}), "provisional: the recording is too short");
    }

    void anEffectAmongSlowAnimalsAloneIsProvisional() {
        Tracks tracks = plantedHerd({.law = {30, 0}});
        const Tracks withLaw = plantedHerd({.law = {50, -12}});
        for (std::size_t row = 0; row < tracks.velocity.size(); ++row)
            if (length(tracks.velocity[row]) < 0.99) tracks.velocity[row] = withLaw.velocity[row];
        const Fit fit = analysisOf(tracks).law.value();
        QCOMPARE(fit.verdict, Verdict::inverse);
        VERIFY_CONTAINS(verdictSentence(fit, {}), "the faster half of the samples gives another verdict");
    }

    void aHerdThatCannotBeMeasuredSaysWhy() {
        Tracks still = plantedHerd({});
        std::ranges::fill(still.velocity, Vec2{});
        const std::vector<std::pair<Tracks, std::string>> cases{
            {still, "the herd never moves"},
            {plantedHerd({.law = {30, 0}, .animals = 2}), "only 2 animals"},
            {readText("t,x,y\n0,1,1\n0,2,1\n0,3,3\n").tracks, "without an id column"},
            {plantedHerd({.law = {30, 0}, .trials = 1, .frames = 3}), "do not fill two bins"}};
        for (const auto& [tracks, cause] : cases) {
            const Analysis analysis = analysisOf(tracks);
            QVERIFY(!analysis.law);
            VERIFY_CONTAINS(analysis.whyNoLaw, cause);
        }
    }
};

const bool lawTest = enrol<LawTest>();

} // namespace drover::test

#include "law_test.moc"
