#include "analysis/learn/examples.h"
#include "analysis/run/beyond_seen.h"
#include "analysis/run/step_runs.h"
#include "analysis/study/study.h"
#include "core/base/parallel.h"
#include "core/sim/plausible_herds.h"
#include "core/space/centroid.h"
#include "tests/support/fits.h"
#include "tests/support/herds.h"
#include "tests/support/runs.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

#include <QTest>

namespace drover::test {

/// Made-up walkers with known habits, built without Drover's simulator. They are recorded once a second.
struct Walkers {
    int trials = 6;
    int frames = 400;
    int animals = 5;
    std::function<bool(Vec2)> isFree = [](Vec2 /*point*/) { return true; };
    std::function<Vec2(Vec2)> bias = [](Vec2 /*point*/) { return Vec2{}; }; ///< of the velocity, at a place
    double cohesion = 0.01;
    double stops = 0;      ///< the chance that a walker stands, which it does for five seconds on average
    double paceSpread = 0; ///< of the logarithm of each walker's own pace
    bool hasAxes = false;  ///< which lie across the way that it goes

    void walk(Vec2& at, Vec2& velocity, double pace, Vec2 push) const {
        velocity = 0.8 * velocity + push + bias(at);
        if (!isFree(at + pace * velocity)) velocity = -0.5 * velocity;
        if (isFree(at + pace * velocity)) at += pace * velocity;
    }

    Tracks tracks() const {
        TracksBuilder builder;
        for (int trial = 1; trial <= trials; ++trial) {
            Random random(static_cast<std::uint64_t>(movedSeed(1)), trial, 0, Purpose::placement);
            const std::uint32_t clip = builder.clip(std::to_string(trial), "1");
            std::vector<Vec2> at(animals);
            std::vector<Vec2> velocity(animals);
            std::vector<double> paces(animals);
            std::vector<bool> stands(animals);
            for (int i = 0; i < animals; ++i) {
                paces[i] = std::exp(paceSpread * random.normal());
                for (at[i] = 5 * random.normalPair(); !isFree(at[i]);) at[i] = 5 * random.normalPair();
            }
            for (int frame = 0; frame < frames; ++frame) {
                const Vec2 centre = centroidOf(at);
                for (int i = 0; i < animals; ++i) {
                    builder.add({.clip = clip,
                                 .animal = builder.animal(std::to_string(i), Role::sheep),
                                 .frame = 1.0 * frame,
                                 .time = 1.0 * frame,
                                 .position = at[i],
                                 .body = hasAxes ? BodyShape::along(leftOf(unit(velocity[i], {1, 0})), 0.4, false)
                                                 : BodyShape()});
                    stands[i] = random.chance(stands[i] ? 0.8 : stops);
                    if (!stands[i])
                        walk(at[i], velocity[i], paces[i], 0.3 * random.normalPair() + cohesion * (centre - at[i]));
                }
            }
        }
        return std::move(builder).build().tracks;
    }
};

class NetworkTest : public QObject {
    Q_OBJECT
    Progress progress_;

    static bool isInTheRing(Vec2 point) { return Range{5, 10}.contains(length(point)); }
    static bool isInTheSquare(Vec2 point) {
        return std::max(std::abs(turned(point, 0.4).x), std::abs(turned(point, 0.4).y)) < 8;
    }

    static Scenario learnedFrom(const Tracks& tracks) {
        return fitOf({tracks}, "learn", {{"learn.judge", false}}).fitted.scenario;
    }
    Tracks like(const Scenario& scenario, const Tracks& real) {
        return simulate({.scenario = scenario, .likeData = true}, &real, progress_).recording.tracks;
    }

    /// `of(row, next)` for each step of each animal.
    static std::vector<double> overSteps(const Tracks& tracks,
                                         const std::function<double(std::size_t, std::size_t)>& of) {
        std::vector<double> values;
        for (std::size_t f = 1; f < tracks.frames.size(); ++f)
            for (std::size_t row = tracks.frames[f - 1].begin;
                 row < tracks.frames[f - 1].herdEnd && tracks.frames[f - 1].clip == tracks.frames[f].clip; ++row)
                values.push_back(of(row, tracks.followRow(tracks.frames[f - 1], row, tracks.frames[f]).value()));
        return values;
    }
    static std::vector<double> stepsIn(const Tracks& tracks) {
        return overSteps(tracks, [&](std::size_t row, std::size_t next) {
            return length(tracks.position[next] - tracks.position[row]);
        });
    }
    static double shareWhere(std::span<const double> values, Range range) {
        return static_cast<double>(std::ranges::count_if(values, [&](double value) { return range.contains(value); })) /
               static_cast<double>(values.size());
    }

private Q_SLOTS:
    void theGradientIsThatOfFiniteDifferences() {
        const Tracks tracks =
            Walkers{.trials = 1, .frames = 40, .isFree = isInTheRing, .stops = 0.1, .hasAxes = true}.tracks();
        const Examples examples(tracks, 1, {}, {}, {.boundary = Boundary::open, .arena = {Circle{{}, 10}}});
        Perceptron network = Perceptron::atRandom(herdNetworkShape(examples.scales(Role::sheep), 8), movedSeed(1));
        Random random(1, 0, 0, Purpose::analysis);
        Percepts percepts;
        std::vector<Observed> seen;
        for (std::size_t example = 0; example < 150; example += 10)
            seen.push_back(examples.ofHerd().show(example, random, percepts));
        Perceptron::Pass pass;
        std::vector<float> gradient(network.weights().size());
        logLossOf(network, percepts, seen, pass);
        network.backward(percepts, pass, gradient);
        const std::vector<float> byInput = pass.byInput;
        const auto slopeBy = [&](float& value) {
            constexpr float nudge = 2e-3F;
            const float before = std::exchange(value, value + nudge);
            const double above = logLossOf(network, percepts, seen, pass);
            value = before - nudge;
            const double below = logLossOf(network, percepts, seen, pass);
            value = before;
            return (above - below) / (2 * nudge);
        };
        for (std::size_t w = 0; w < gradient.size(); ++w)
            VERIFY_NEAR(gradient[w], slopeBy(network.weights()[w]), 5e-4 + 0.01 * std::abs(gradient[w]));
        for (std::size_t trait = 0; trait < 4; ++trait) VERIFY_NEAR(byInput[trait], slopeBy(percepts.own[trait]), 5e-4);
        VERIFY_AT_LEAST(std::ranges::max(gradient), 0.05F);
    }

    /// Saved weights rely on them.
    void theInputsKeepTheirMeaningAndOrder() {
        Memory memory = Memory::startingWith({1, 0.2}, 0.3);
        for (const Vec2 step : {Vec2{0.8, 0.4}, {0.7, 0.1}, {1.1, -0.3}}) memory.take(step, {2, 1});
        const Memory other = memory.cutTo(1, 0.3, {});
        const Scales scales{0.9, 0.3, 1.5, 0.2, {2, 9}, true};
        Percepts percepts;
        perceive(AnimalInput{memory,
                             {0.6, 0.8},
                             {0.1F, 0.2F, 0.3F, 0.4F},
                             {{&other, {1, 2}, {0, 1}, Vec2{0.1, -0.2}}, {&memory, {-3, 1}, {1, 0}}},
                             SensedDog{{-4, -1}, {1, 1}},
                             {Wall{{0, 1}, 0.7}, Wall{{-1, 0}, 3}},
                             Vec2{0.3, -0.6}},
                 scales, false, percepts);
        perceive(DogInput{memory, {4, 1}, {3, 1}, {0.5, 0.2}, {9, -5}}, scales, false, percepts);
        double checksum = 0;
        for (const std::vector<float>& inputs : {percepts.own, percepts.neighbours})
            for (double place = 1; const float input : inputs) checksum += std::sqrt(place++) * input;
        VERIFY_NEAR(checksum, 144.461, 2e-3);
    }

    void aThousandAnimalsRunAlikeAtAnyThreadCount() {
        const Scenario scenario = scenarioWith("learned-flock", {{"herd.count", 1000.0}, {"run.steps", 20.0}});
        const std::string onAll = runOf(scenario).stateHash;
        setThreadLimit(1);
        const std::string onOne = runOf(scenario).stateHash;
        setThreadLimit(0);
        QCOMPARE(onOne, onAll);
    }

    void wallsAreFoundWhereThereAreSome() {
        const Arena ring = Arena::of(Walkers{.frames = 1500, .isFree = isInTheRing}.tracks());
        VERIFY_NEAR(std::get<Circle>(ring.outline.at(0)).radius, 10, 0.15);
        QCOMPARE(ring.holes.size(), 1U);
        VERIFY_NEAR(std::get<Circle>(ring.holes[0]).radius, 5, 0.3);

        const Arena square = Arena::of(Walkers{.frames = 1500, .isFree = isInTheSquare}.tracks());
        QVERIFY(square.exists() && square.holes.empty());
        for (const Vec2 corner : outlineOf(square.outline[0]))
            QVERIFY(isInTheSquare(0.95 * corner) && !isInTheSquare(1.05 * corner));

        const auto isInTheEll = [](Vec2 point) {
            return std::max(std::abs(point.x), std::abs(point.y)) < 8 && std::min(point.x, point.y) < 1;
        };
        const Field ell(Arena::of(Walkers{.frames = 1500, .isFree = isInTheEll}.tracks()).field({}));
        QVERIFY(ell.isFree({-7, 7}) && ell.isFree({0, 0}) && !ell.isFree({3, 3}) && !ell.isFree({-9, 0}));
    }

    void neitherARoamingHerdNorAHomeRangeHasWalls() {
        const auto isInADisc = [](Vec2 point) { return length(point) < 10; };
        QVERIFY(!Arena::of(Walkers{.trials = 1, .frames = 30, .animals = 500, .isFree = isInADisc}.tracks())
                     .exists()); // too short to tell
        for (const int frames : {100, 400, 3000}) {
            QVERIFY(!Arena::of(Walkers{.frames = frames}.tracks()).exists());
            QVERIFY(!Arena::of(Walkers{.frames = frames, .bias = [](Vec2 point) { return -0.01 * point; }}.tracks())
                         .exists());
        }
    }

    void aPairKeepsToItsArenaAndToThePlacesThatItPrefers() {
        const Tracks real = Walkers{
            .frames = 1500, .animals = 2, .isFree = isInTheRing, .bias = [](Vec2) {
                return Vec2{0.025, 0};
            }}.tracks();
        const FittedHerd herd = fitOf({real}, "learn", {{"learn.hold_out", "2"}, {"calibrate.replicates", 3.0}});
        const Tracks simulated = like(herd.fitted.scenario, real);
        const Field field(herd.fitted.scenario.read<FieldSettings>());
        QVERIFY(!field.isFree({0, 0}) && !field.isFree({-10.5, 0}) && field.isFree({-7.5, 0}));
        const auto isWithin = [&](Vec2 at) { return length(field.nearestFree(at).value() - at) < 0.05; };
        QVERIFY(std::ranges::all_of(simulated.position, isWithin));
        const auto inTheEast = [](const Tracks& tracks) {
            return shareWhere(valuesOf(tracks.position, &Vec2::x), {0, infinity});
        };
        VERIFY_AT_LEAST(inTheEast(real), 0.7);
        VERIFY_NEAR(inTheEast(simulated), inTheEast(real), 0.15);
        QVERIFY(std::ranges::count(herd.realism->tests, "short_windows", &ClassifierTest::name) == 1);
        QVERIFY(beyondWhatWasSeen(herd.fitted.scenario).empty());
        QVERIFY(std::ranges::all_of(runOf(herd.fitted.scenario).tracks.position, isWithin));
    }

    void anArenaThatIsGivenIsTakenIfItHoldsTheAnimals() {
        const Recording real{Walkers{.frames = 60, .isFree = isInTheRing}.tracks()};
        const auto fitIn = [&](const char* arena) {
            return fitOf(real, "learn", {{"learn.judge", false}, {"learn.adjust", false}},
                         scenarioWith("pasture", {{"field.arena", arena}}));
        };
        VERIFY_CONTAINS(learningOf(fitIn("0, 0, 11")).arenaSentence(), "was given, as a circle with a radius of 11 m");
        VERIFY_CONTAINS(joined(fitIn("50, 50, 11").warnings), "holds only 0 % of the recorded positions");
    }

    void anArenaMayLieFarFromTheOriginAndARunHaveOtherUnits() {
        const Vec2 far{512'000, 5'412'000};
        Tracks real = Walkers{.trials = 3, .isFree = isInTheSquare}.tracks();
        for (Vec2& position : real.position) position += far;
        const Scenario learned =
            fitOf({real}, "learn", {{"learn.judge", false}, {"learn.adjust", false}}).fitted.scenario;
        const Tracks simulated = like(learned, real);
        QVERIFY(std::ranges::all_of(simulated.position, [&](Vec2 at) { return isInTheSquare(0.95 * (at - far)); }));
        VERIFY_RELATIVE(median(stepsIn(simulated)), median(stepsIn(real)), 0.25);

        Scenario inFrames = learned;
        inFrames.set("run.time_unit", "frame");
        for (Frame& frame : real.frames) frame.time /= 25;
        const Recording run = simulate({.scenario = inFrames, .likeData = true}, &real, progress_).recording;
        VERIFY_CONTAINS(joined(run.warnings), "Fit it again in these units");
        VERIFY_WITHIN(median(stepsIn(run.tracks)) / median(stepsIn(real)), 0.4, 2.5);
    }

    void aSmallSpeciesGetsASmallBody() {
        Tracks real = Walkers{.trials = 2, .frames = 100}.tracks();
        for (Vec2& position : real.position) position = 0.01 * position;
        VERIFY_WITHIN(learnedFrom(real).read<HerdSettings>().bodyLength, 0.01, 0.15);
    }

    void animalsStandAndDifferInWaysThatLast() {
        const Tracks real = Walkers{.trials = 10, .stops = 0.1, .paceSpread = 0.4}.tracks();
        const Scenario learned = learnedFrom(real);
        const Tracks simulated = like(learned, real);
        VERIFY_NEAR(shareWhere(stepsIn(simulated), {0, 0.02}), shareWhere(stepsIn(real), {0, 0.02}), 0.07);
        VERIFY_RELATIVE(momentsOf(stepsIn(simulated)).mean, momentsOf(stepsIn(real)).mean, 0.25);
        // Without traits, the mean paces of 400 steps would differ by about a tenth.
        std::vector<double> paces(50);
        const std::vector<double> steps = stepsIn(simulated);
        for (std::size_t step = 0; step < steps.size(); ++step)
            paces[10 * step / steps.size() * 5 + step % 5] += steps[step];
        VERIFY_WITHIN(momentsOf(valuesOf(paces, [](double pace) { return std::log(pace); })).sd, 0.2, 0.6);

        QCOMPARE(plausibleHerdCount(learned), 20U);
        const Scenario other = plausibleHerd(learned, 0);
        QVERIFY(other.given().at("herd.offsets") != learned.given().at("herd.offsets"));
        VERIFY_RELATIVE(momentsOf(stepsIn(like(other, real))).mean, momentsOf(stepsIn(real)).mean, 0.5);
    }

    void bodiesTurnAsTheRecordedOnesDo() {
        const Tracks real = Walkers{.hasAxes = true}.tracks();
        const Tracks simulated = like(learnedFrom(real), real);
        const auto across = overSteps(simulated, [&](std::size_t row, std::size_t next) {
            return std::abs(cross(unit(simulated.position[next] - simulated.position[row]),
                                  direction(toRadians(simulated.body[next].bearing))));
        });
        VERIFY_AT_LEAST(median(across), 0.9); // at random it is 0.71
    }

    void theMotionBeneathJitterAndRoundingIsLearned_data() {
        QTest::addColumn<double>("jitter");
        QTest::addColumn<double>("grid");
        QTest::newRow("jitter") << 0.075 << 0.0;
        QTest::newRow("rounding") << 0.0 << 0.25;
    }

    void theMotionBeneathJitterAndRoundingIsLearned() {
        QFETCH(const double, jitter);
        QFETCH(const double, grid);
        const Tracks truth = Walkers().tracks();
        Tracks seen = truth;
        spoilPositions(seen, {.jitter = jitter, .rounding = {grid, 1.1 * grid}});
        VERIFY_NEAR(RecordingFaults::of(seen).rounding.y, 1.1 * grid, 0.005);
        const auto varianceOfChanges = [](const Tracks& tracks) { return changeCovariances(stepRunsOf(tracks, 1))[0]; };
        VERIFY_AT_LEAST(varianceOfChanges(seen) / varianceOfChanges(truth), 1.25);
        Scenario learned = learnedFrom(seen);
        const Tracks simulated = like(learned, seen);
        VERIFY_RELATIVE(varianceOfChanges(simulated), varianceOfChanges(truth), 0.15);
        QCOMPARE(RecordingFaults::of(simulated).rounding.x, 0.0);
        learned.set("run.faults", true);
        VERIFY_RELATIVE(varianceOfChanges(like(learned, seen)), varianceOfChanges(seen), 0.15);
    }

    void theIntervalIsShortEnoughToShowTheTurns() {
        Tracks tracks = Walkers().tracks();
        for (Frame& frame : tracks.frames) frame.time /= 10;
        VERIFY_NEAR(chooseInterval(tracks, 0, {}).chosen.time, 0.1, 1e-9);
    }
};

const bool networkTest = enrol<NetworkTest>();

} // namespace drover::test

#include "network_test.moc"
