#include "analysis/video/linker.h"
#include "core/base/random.h"
#include "tests/support/film.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

#include <map>
#include <set>

namespace drover::test {

class LinkingTest : public QObject {
    Q_OBJECT

    struct Score {
        double swaps = 0;   ///< times that an id passes to another animal
        double lasting = 0; ///< the share of the sightings in tracks of 20 or more
    };

    static Score scoreOf(std::span<const std::uint32_t> ids, std::span<const std::uint32_t> truth) {
        std::map<std::uint32_t, std::uint32_t> owner;
        std::map<std::uint32_t, int> sizes;
        Score score;
        for (std::size_t i = 0; i < ids.size(); ++i) {
            score.swaps +=
                std::exchange(owner.try_emplace(ids[i], truth[i]).first->second, truth[i]) != truth[i] ? 1 : 0;
            ++sizes[ids[i]];
        }
        for (const std::uint32_t id : ids) score.lasting += sizes[id] >= 20 ? 1.0 / static_cast<double>(ids.size()) : 0;
        return score;
    }

    static Body bodyAt(Vec2 centre) { return {centre, 0, 4, 10}; }

private Q_SLOTS:
    /// A tight simulated flock, as a detector sees it: a little off, and with one sheep in twelve missed.
    /// Linking by position alone gives 323 swaps, and 0.54 of the sightings in long tracks.
    void tracksLastLongerWithNoMoreSwapsThanByPositionAlone() {
        const Tracks flock = flockToFilm(60, 300, 1.5);
        Random random(static_cast<std::uint64_t>(movedSeed(1)), 0, 0, Purpose::placement);
        std::vector<FrameBodies> frames;
        std::vector<std::uint32_t> truth;
        for (std::size_t f = 0; f < flock.frames.size(); f += 2) {
            frames.push_back({flock.frames[f].time});
            std::vector<Vec2> points;
            for (std::size_t row = flock.frames[f].begin; row < flock.frames[f].herdEnd; ++row) {
                if (random.uniform() < 0.08) continue;
                points.push_back(flock.position[row] + 0.05 * Vec2{random.normal(), random.normal()});
                frames.back().bodies.push_back(
                    {points.back(), 0, 0.5, 1.2, angleBetween({1, 0}, flock.velocity[row]) + 0.1 * random.normal()});
                truth.push_back(flock.animal[row]);
            }
        }
        const Score now = scoreOf(linkBodies(frames, 5), truth);
        VERIFY_AT_MOST(now.swaps, 323);
        VERIFY_AT_LEAST(now.lasting, 0.7);
    }

    void aTrackOutlastsAnOcclusionOfUpToTheLongestGap() {
        std::vector<FrameBodies> frames;
        frames.reserve(12);
        for (int frame = 0; frame < 12; ++frame)
            frames.push_back({1.0 * frame, std::vector(frame < 4 || frame > 7 ? 1 : 0, bodyAt({8.0 * frame, 0}))});
        QCOMPARE(linkBodies(frames, 4).back(), 0U);
        QCOMPARE(linkBodies(frames, 3).back(), 1U);
    }

    void animalsThatCannotBeToldApartGetNewIds() {
        std::vector<FrameBodies> frames;
        for (int frame = -8; frame <= 8; ++frame) {
            const double apart = 0.5 * std::max(0, std::abs(frame) - 4);
            frames.push_back({1.0 * frame, {bodyAt({0, 3 * apart}), bodyAt({0, -3 * apart})}});
        }
        const std::vector<std::uint32_t> ids = linkBodies(frames, 5);
        QVERIFY(ids.back() > 1 && ids[ids.size() - 2] > 1);
    }
};

const bool linkingTest = enrol<LinkingTest>();

} // namespace drover::test

#include "linking_test.moc"
