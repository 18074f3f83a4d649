#include "analysis/compare/comparison.h"
#include "core/base/random.h"
#include "tests/support/fits.h"
#include "tests/support/herds.h"
#include "tests/support/ruled_herd.h"
#include "tests/support/runs.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

namespace drover::test {

class JudgeTest : public QObject {
    Q_OBJECT

    static Tracks tracksOf(const std::string& name, std::int64_t seed, std::vector<Assignment> changes = {}) {
        changes.push_back({"run.seed", seed});
        return runOf(scenarioWith(name, changes)).tracks;
    }

    static Tracks vicsek(std::int64_t seed, double noise = 0.3) {
        return tracksOf("vicsek", seed, {{"herd.count", 40.0}, {"herd.noise", noise}, {"run.steps", 400.0}});
    }

    static Tracks grazers(std::int64_t seed, std::vector<Assignment> changes = {}) {
        changes.insert(changes.end(), {{"herd.count", 30.0},
                                       {"dogs.count", 0.0},
                                       {"goal.kind", "none"},
                                       {"field.boundary", "open"},
                                       {"run.steps", 2400.0},
                                       {"run.record_every", 2.0}});
        return tracksOf("filmed-flock", seed, changes);
    }

    /// As single pictures, which have only bodies.
    static Tracks withoutIds(const Tracks& tracks) {
        std::string text = "frame,x,y,axis\n";
        for (std::size_t f = 0; f < tracks.frames.size(); f += 10)
            for (std::size_t row = tracks.frames[f].begin; row < tracks.frames[f].end; ++row)
                text += fmt::format("{},{},{},{}\n", f, tracks.position[row].x, tracks.position[row].y,
                                    tracks.body[row].bearing);
        return readText(text).tracks;
    }

    static Comparison compared(Tracks first, Tracks second, const Settings& settings = {}) {
        Progress progress;
        first.simulated = false;
        return compare(std::make_shared<const Recording>(Recording{std::move(first), "first"}),
                       std::make_shared<const Recording>(Recording{std::move(second), "second"}), settings, progress);
    }

private Q_SLOTS:
    void twoSeedsOfOneModelAreSeldomToldApartAndAnotherModelIs() {
        const auto toldApart = [](int pairs, double noise) {
            return meanOf(overSeeds(pairs, [&](std::int64_t pair) {
                return realismBetween(vicsek(2 * pair), vicsek(2 * pair + 1, noise)).tellsApart() ? 1.0 : 0.0;
            }));
        };
        VERIFY_AT_MOST(toldApart(20, 0.3), 0.1);
        VERIFY_AT_LEAST(toldApart(6, 0.45), 0.8);
    }

    void aSeriesIsWorthItsLengthOverItsMemory() {
        Random random(static_cast<std::uint64_t>(movedSeed(1)), 0, 0, Purpose::analysis);
        for (const double memory : {0.0, 0.8}) {
            std::vector<double> series{0};
            while (series.size() < 20'000) series.push_back(memory * series.back() + random.normal());
            VERIFY_RELATIVE(independentValuesIn(series), 20'000 * (1 - memory) / (1 + memory), 0.3);
        }
    }

    void tooLittleDataIsSaidFirst() {
        const auto brief = [](std::int64_t seed) {
            return tracksOf("vicsek", seed, {{"herd.count", 40.0}, {"run.steps", 14.0}});
        };
        const Realism realism = realismBetween(brief(1), brief(2));
        QVERIFY(!realism.movesAlike());
        QVERIFY2(realism.verdict().starts_with("There is too little data"), realism.verdict().c_str());
    }

    void aHerdWithNoDogIsToldFromItselfPlayedBackwards() {
        const Tracks forwards = RuledHerd{.trials = 64, .pull = 0.5, .alignment = 0.2}.tracks();
        Tracks backwards = forwards;
        for (const Clip& clip : forwards.clips) {
            const std::span<const Frame> frames = forwards.framesOf(clip);
            for (std::size_t f = 0; f < frames.size(); ++f)
                std::ranges::copy(forwards.herdOf(frames[frames.size() - 1 - f]), &backwards.position[frames[f].begin]);
        }
        VERIFY_AT_LEAST(realismBetween(forwards, backwards).auc.interval.low, 0.55);
    }

    void aGrossDifferenceIsToldHoweverShortTheRecording() {
        const auto flock = [](double room) {
            return tracksOf(
                "filmed-flock", 1,
                {{"dogs.count", 0.0}, {"goal.kind", "none"}, {"run.steps", 300.0}, {"herd.length_scale", room}});
        };
        QVERIFY(realismBetween(flock(1), flock(3)).tellsApart());
    }

    void bodiesWithNoIdsAreJudgedByTheirPictures() {
        const Tracks real = withoutIds(grazers(1));
        Tracks atRandom = withoutIds(grazers(2));
        Random random(1, 0, 0, Purpose::analysis);
        for (BodyShape& body : atRandom.body) body.bearing = random.uniform(0, 180);
        const Realism other = realismBetween(real, atRandom);
        QVERIFY2(other.tellsApart() && other.tests.size() == 1, other.verdict().c_str());
        VERIFY_CONTAINS(other.verdict(), "single pictures");
        QVERIFY(!realismBetween(real, real).tellsApart());
    }

    void aTrackersJitterIsNotTakenForBehaviour() {
        Tracks shaken = grazers(1);
        shaken.velocity.clear();
        spoilPositions(shaken, {.jitter = 0.05});
        QVERIFY(compared(shaken, grazers(1), {{"compare.faults", false}}).realism.tellsApart());
        QVERIFY(!compared(shaken, grazers(1)).realism.tellsApart());
    }

    void theVerdictSaysWhenTheLawsDiffer() {
        const Tracks falling = plantedHerd({.law = {45, -8}});
        VERIFY_CONTAINS(compared(falling, plantedHerd({.law = {25, 8}, .seed = 2})).sentence(),
                        "its density law differs");
        VERIFY_CONTAINS(compared(falling, plantedHerd({.law = {45, -8}, .seed = 2})).sentence(),
                        "The two density laws agree");
    }

    void everyFrameIsHeldOutOnceWithItsTrialOrItsStretchOfTime() {
        const Tracks trials = plantedHerd({.trials = 6, .frames = 20, .animals = 6});
        const Folds ofTrials = Folds::of(trials);
        QVERIFY(ofTrials.areTrials && ofTrials.count == 4);
        for (const Clip& clip : trials.clips)
            QCOMPARE(
                std::count(&ofTrials.ofFrame[clip.firstFrame], &ofTrials.ofFrame[clip.firstFrame] + 20, clip.trial % 4),
                20);
        const Folds ofTime = Folds::of(plantedHerd({.trials = 1, .frames = 100, .animals = 6}));
        QVERIFY(!ofTime.areTrials && std::ranges::is_sorted(ofTime.ofFrame));
        for (const std::uint32_t fold : {0, 1, 2, 3}) VERIFY_NEAR(std::ranges::count(ofTime.ofFrame, fold), 25, 1);
    }
};

const bool judgeTest = enrol<JudgeTest>();

} // namespace drover::test

#include "judge_test.moc"

#include <fmt/format.h>
