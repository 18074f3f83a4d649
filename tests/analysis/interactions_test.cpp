#include "analysis/compare/recording_faults.h"
#include "analysis/learn/rules.h"
#include "core/base/random.h"
#include "core/tracks/tracks_builder.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

namespace drover::test {

class InteractionsTest : public QObject {
    Q_OBJECT

    struct Mover {
        Vec2 at;
        Vec2 velocity;
    };
    /// The acceleration of an animal, from the others by their distance, and from a wind that they all feel.
    using Force = std::function<Vec2(const Mover& own, std::span<const Mover> others, Vec2 wind)>;

    static Tracks movedBy(const Force& force, std::int64_t seed) {
        TracksBuilder builder;
        for (int trial = 0; trial < 8; ++trial) {
            Random random(movedSeed(seed), trial, 0, Purpose::model);
            std::vector<Mover> herd(10);
            for (Mover& one : herd) one = {2 * random.normalPair(), 0.5 * random.normalPair()};
            Vec2 wind = random.normalPair();
            for (int frame = -100; frame < 600; ++frame) {
                wind = 0.98 * wind + 0.2 * random.normalPair();
                std::vector<Mover> others = herd;
                for (Mover& one : herd) {
                    std::ranges::sort(others, {}, [&](const Mover& other) { return length(other.at - one.at); });
                    one.velocity += 0.1 * force(one, std::span(others).subspan(1), wind) + 0.1 * random.normalPair();
                    one.at += 0.1 * one.velocity;
                    if (frame >= 0)
                        builder.add({builder.clip(std::to_string(trial), "1"),
                                     builder.animal(std::to_string(&one - herd.data()), Role::sheep), 1.0 * frame,
                                     frame / 10.0, one.at});
                }
            }
        }
        return std::move(builder).build().tracks;
    }

    RuleFindings findingsUnder(const Force& force, std::int64_t seed = 1) {
        const Tracks tracks = movedBy(force, seed);
        return regressRules(tracks, intervalOfRules(tracks, RecordingFaults::of(tracks).jitter, {}), {}, progress_);
    }

    static std::string interactionsOf(const RuleFindings& found) {
        std::string text;
        for (const TopicTest& test : found.herd.topics)
            if (!test.sign.empty()) text += test.key + ' ' + test.sign + ';';
        return text;
    }

    /// Keeps a speed of 1 m/s.
    static Vec2 cruising(const Mover& own) { return 2 * (unit(own.velocity) - own.velocity); }

    Progress progress_;

private Q_SLOTS:
    void animalsThatSenseNoOtherShowNoInteraction() {
        const std::vector<Force> forces{
            [](const Mover& own, auto, Vec2) {
                return unit({1, std::cos(own.at.x / 2) + 0.5 * (2 * std::sin(own.at.x / 2) - own.at.y)}) - own.velocity;
            },
            [](const Mover& own, auto, Vec2) {
                return 0.6 * Vec2{std::sin(own.at.y), std::cos(0.7 * own.at.x)} - 0.7 * own.velocity - 0.05 * own.at;
            },
            [](const Mover& own, auto, Vec2) { return -0.2 * own.at - 0.5 * own.velocity; },
            [](const Mover& own, auto, Vec2) {
                return cruising(own) - std::exp(2 * (length(own.at) - 5)) * unit(own.at);
            },
            [](const Mover& own, auto, Vec2 wind) { return 0.7 * wind - own.velocity; }};
        for (const Force& force : forces) {
            int wrong = 0;
            for (std::int64_t seed = 1; seed <= 5; ++seed)
                wrong += interactionsOf(findingsUnder(force, seed)).empty() ? 0 : 1;
            VERIFY_AT_MOST(wrong, 1);
        }
        QVERIFY(findingsUnder(forces.back()).hasCommonCause);
    }

    void alignmentWithTheWholeHerdIsFound() {
        const RuleFindings found = findingsUnder([](const Mover& own, std::span<const Mover> others, Vec2) {
            Vec2 force = cruising(own);
            for (const Mover& other : others) force += 0.1 * (other.velocity - own.velocity);
            return force;
        });
        QCOMPARE(interactionsOf(found), "alignment positive;");
        QCOMPARE(found.heeded.kinds.at(0), Neighbourhood::Kind::any);
    }

    void alignmentWithTheNearestHasItsSignAndDoesNotFade() {
        for (const double rate : {1.0, -0.4}) {
            const RuleFindings found = findingsUnder([rate](const Mover& own, std::span<const Mover> others, Vec2) {
                return cruising(own) + rate * (others[0].velocity - own.velocity);
            });
            QCOMPARE(interactionsOf(found), rate > 0 ? "alignment positive;" : "alignment negative;");
            QVERIFY(found.heeded.isOnly(Neighbourhood::Kind::rank) && found.heeded.count == 1);
            VERIFY_RELATIVE(found.responses[1].points[3].value.value, found.responses[1].points[1].value.value, 0.4);
        }
    }

    void attractionIsNotTakenForAlignment() {
        const RuleFindings found = findingsUnder([](const Mover& own, std::span<const Mover> others, Vec2) {
            Vec2 force = cruising(own);
            for (const Mover& other : others.first(3)) force += 0.3 * unit(other.at - own.at);
            return force;
        });
        QCOMPARE(interactionsOf(found), "attraction positive;");
        QVERIFY(found.heeded.isOnly(Neighbourhood::Kind::rank) && found.heeded.count == 3 && !found.density.helps());
    }
};

const bool interactionsTest = enrol<InteractionsTest>();

} // namespace drover::test

#include "interactions_test.moc"
