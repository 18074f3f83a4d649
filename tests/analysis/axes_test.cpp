#include "analysis/law/checks.h"
#include "analysis/law/sentences.h"
#include "core/base/random.h"
#include "core/tracks/tracks_builder.h"
#include "tests/support/herds.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

namespace drover::test {

class AxesTest : public QObject {
    Q_OBJECT

    struct Lying {
        Vec2 at;
        double axis = 0; ///< radians
    };

    /// Eight flights of so many still pictures, of bodies that are `length` long and a third as wide.
    static Tracks stills(std::int64_t seed, int pictures, double length,
                         const std::function<std::vector<Lying>(Random&)>& draw) {
        TracksBuilder builder;
        for (int flight = 0; flight < 8; ++flight) {
            Random random(movedSeed(seed), flight, 0, Purpose::placement);
            for (int picture = 0; picture < pictures; ++picture)
                for (const Lying& one : draw(random))
                    builder.add({.clip = builder.clip(std::to_string(flight), "1"),
                                 .animal = builder.animal("", Role::sheep),
                                 .frame = 1.0 * picture,
                                 .time = 1.0 * picture,
                                 .position = one.at,
                                 .body = {toDegrees(one.axis), length, length / 3}});
        }
        Tracks tracks = std::move(builder).build().tracks;
        tracks.hasIdentities = false;
        return tracks;
    }

    /// Of bodies that are 1 long, by discs along each.
    static bool overlap(const Lying& a, const Lying& b) {
        for (int i = -3; i <= 3 && length(a.at - b.at) < 1; ++i)
            for (int j = -3; j <= 3; ++j)
                if (length(a.at + i / 9.0 * direction(a.axis) - b.at - j / 9.0 * direction(b.axis)) < 1.0 / 3)
                    return true;
        return false;
    }

    /// Solid bodies that crowd towards a point. Each would lie at the same spread of 35° anywhere, but for the others.
    static std::vector<Lying> huddle(Random& random) {
        std::vector<Lying> all(36);
        for (int i = 0; i < 36; ++i) all[i].at = {1.1 * (i % 6) - 2.75, 0.5 * std::floor(i / 6.0) - 1.25};
        const auto energyOf = [](const Lying& one) { return 2.5 * length(one.at) - 0.9 * std::cos(2 * one.axis); };
        for (int step = 0; step < 36 * 500; ++step) {
            Lying& one = all[random.below(all.size())];
            const Lying moved{one.at + 0.2 * random.normalPair(), one.axis + 0.4 * random.normal()};
            if (random.chance(std::exp(energyOf(one) - energyOf(moved))) &&
                std::ranges::none_of(all, [&](const Lying& other) { return &other != &one && overlap(moved, other); }))
                one = moved;
        }
        return all;
    }

    /// Their spread grows with the distance to the fifth nearest.
    static std::vector<Lying> underALaw(Random& random) {
        std::vector<Lying> all(40);
        for (Lying& one : all) one.at = 2 * random.normalPair();
        for (Lying& one : all) {
            std::vector<double> distances =
                valuesOf(all, [&](const Lying& other) { return length(other.at - one.at); });
            sortValues(distances);
            one.axis = toRadians(std::max(5.0, 40 - 12 * 4 / (pi * square(distances[5])))) * random.normal();
        }
        return all;
    }

    Progress progress_;

private Q_SLOTS:
    void randomAxesInPicturesOfAnySizeGiveNoLaw() {
        int found = 0;
        for (std::int64_t seed = 1; seed <= 20; ++seed) {
            const Fit law = analysisOf(stills(seed, 40, 0.1, [](Random& random) {
                                std::vector<Lying> all(8 + random.below(72));
                                for (Lying& one : all)
                                    one = {30 * Vec2{random.uniform(), random.uniform()}, random.uniform(0, pi)};
                                return all;
                            })).law.value();
            found += law.findsALaw() ? 1 : 0;
        }
        VERIFY_AT_MOST(found, 4);
    }

    void littleIsLeftOfALawThatOnlyContactMakes() {
        const Fit law = analysisOf(stills(1, 40, 1, huddle)).law.value();
        qInfo("%s, and beyond the bodies %s", law.slope().text().c_str(), law.beyondBodies.text().c_str());
        QCOMPARE(law.verdict, Verdict::inverse);
        VERIFY_NEAR(law.beyondBodies.value / law.line.slope, 0.0, 0.3);
    }

    void aLawOfBodiesThatNeverTouchIsLeftWholeAndSaved() {
        const Recording recording{stills(1, 30, 0.01, underALaw)};
        const Analysis analysis = analysisOf(recording.tracks);
        const Fit& law = *analysis.law;
        QVERIFY2(law.findsALaw() && !law.provisional(), verdictSentence(law, {}).c_str());
        const NullBand null = checkLaw(recording.tracks, analysis, progress_).null;
        QVERIFY(null.ofPictures && null.p < 0.01);
        VERIFY_RELATIVE(law.beyondBodies.value, law.line.slope - null.centre, 0.05);
        VERIFY_CONTAINS(verdictSentence(law, {}), "Beyond what solid bodies that touch must give");
        QCOMPARE(readLaw(lawSettings(lawFrom(law, analysis, recording))).beyondBodies, law.beyondBodies.value);
    }
};

const bool axesTest = enrol<AxesTest>();

} // namespace drover::test

#include "axes_test.moc"
