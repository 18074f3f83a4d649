#include "analysis/clean/joins.h"
#include "analysis/clean/suggested_merges.h"
#include "analysis/video/assignment.h"
#include "analysis/video/identities.h"
#include "analysis/video/linker.h"
#include "core/base/random.h"
#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/herds.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <map>
#include <numeric>
#include <set>

namespace drover::test {

class LinkingTest : public QObject {
    Q_OBJECT

    struct IdScore {
        double idf1 = 0;    ///< of Ristani et al. 2016
        double swaps = 0;   ///< times that an id passes to another animal
        double lasting = 0; ///< the share of the sightings in tracks of 20 or more
        double tracks = 0;
    };

    /// An id of 0 is none. `missed` counts the true sightings that are not among these.
    static IdScore scoreOf(std::span<const std::uint32_t> ids, std::span<const std::uint32_t> truth,
                           double missed = 0) {
        const std::size_t columns = std::ranges::max(ids) + 1;
        std::vector<double> shared((std::ranges::max(truth) + 1) * columns);
        std::map<std::uint32_t, std::uint32_t> owner;
        std::map<std::uint32_t, int> sizes;
        IdScore score;
        for (std::size_t i = 0; i < ids.size(); ++i) {
            if (ids[i] == 0) continue;
            score.swaps +=
                std::exchange(owner.try_emplace(ids[i], truth[i]).first->second, truth[i]) != truth[i] ? 1 : 0;
            ++sizes[ids[i]];
            --shared[truth[i] * columns + ids[i]];
        }
        const auto count = static_cast<double>(ids.size());
        const auto taken = cheapestAssignment(shared, columns, std::vector(shared.size() / columns, 0.0));
        for (std::size_t animal = 0; animal < taken.size(); ++animal)
            score.idf1 -= 2 * shared[animal * columns + taken[animal].value_or(0)] / (2 * count + missed);
        for (const auto& [id, size] : sizes) score.lasting += size >= 20 ? size / count : 0;
        score.tracks = static_cast<double>(sizes.size());
        return score;
    }

    static Body bodyAt(Vec2 centre) { return {centre, 0, 4, 10}; }

    /// As a fixed camera would give them, at five frames a second.
    static std::vector<std::uint32_t> idsOf(std::span<const FrameBodies> frames, const VideoSettings& settings = {}) {
        Tracking tracking{.camera = {.picture = {1e4, 1e4}}};
        for (const FrameBodies& frame : frames) {
            for (const Body& body : frame.bodies)
                tracking.detections.push_back({std::ssize(tracking.camera.times),
                                               body.centre + Vec2{5e3, 5e3},
                                               {toDegrees(body.axis), body.length, body.width}});
            tracking.camera.times.push_back(frame.time);
            tracking.camera.toFirst.push_back({1, 0, 0, 0, 1, 0, 0, 0, 1});
        }
        for (const std::uint32_t piece : linkBodies(frames)) tracking.recognised.push_back({piece});
        std::vector<std::uint32_t> ids;
        for (const Identity& one : identitiesOf(tracking, settings, 5).ofDetection) ids.push_back(one.id);
        return ids;
    }

    /// Two that walk side by side, of which neither is seen from frame 30 to 59. `coats` tells them apart.
    static Fragments pairThatHides(float coats) {
        Random random(1, 0, 0, Purpose::placement);
        Fragments clip{.tracks = std::vector<Fragment>(4)};
        for (std::uint32_t frame = 0; frame < 90; ++frame) {
            clip.times.push_back(frame);
            for (std::uint32_t animal = 0; animal < 2 && frame / 30 != 1; ++animal) {
                // They come out one behind the other, so their places say nothing.
                const Vec2 own = (animal == 0 ? 0.5 : -0.5) * (frame < 30 ? Vec2{0, 1} : Vec2{1, 0});
                clip.tracks[frame / 30 + animal].sights.push_back(
                    {frame,
                     animal,
                     own + 0.05 * random.normalPair(),
                     {0, 1, 0.4},
                     {coats * static_cast<float>(animal) + static_cast<float>(0.02 * random.normal())}});
            }
        }
        return clip;
    }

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
            for (std::size_t row = flock.frames[f].begin; row < flock.frames[f].herdEnd; ++row) {
                if (random.uniform() < 0.08) continue;
                frames.back().bodies.push_back({flock.position[row] + 0.05 * Vec2{random.normal(), random.normal()}, 0,
                                                0.5, 1.2,
                                                angleBetween({1, 0}, flock.velocity[row]) + 0.1 * random.normal()});
                truth.push_back(flock.animal[row]);
            }
        }
        const IdScore now = scoreOf(idsOf(frames), truth);
        qInfo("IDF1 %.3f, %.0f swaps, %.0f tracks", now.idf1, now.swaps, now.tracks);
        VERIFY_AT_MOST(now.swaps, 323);
        VERIFY_AT_LEAST(now.lasting, 0.9);
        VERIFY_AT_MOST(now.tracks, 75);
    }

    void sheepKeepTheirIdsUnderTrees() {
        const Scratch scratch;
        const Tracks flock = orderlyFlock();
        const std::vector<Vec2> pixels = film(flock, {.trees = 8}, scratch / "trees.mp4");
        const auto scoreWith = [&](const std::vector<Assignment>& settings) {
            const Recording found = read(scratch / "trees.mp4", settings);
            std::vector<std::uint32_t> ids;
            std::vector<std::uint32_t> truth;
            for (const Frame& frame : found.tracks.frames) {
                const Frame& real = flock.frames[frame.number];
                const auto herd = std::span(pixels).subspan(real.begin, real.herdSize());
                for (std::size_t row = frame.begin; row < frame.end; ++row) {
                    const Vec2 pixel = found.footage->pixelOf(frame.number, found.tracks.position[row]);
                    truth.push_back(
                        flock.animal[real.begin +
                                     (std::ranges::min_element(herd, {}, [&](Vec2 at) { return length(at - pixel); }) -
                                      herd.begin())]);
                    ids.push_back(
                        found.tracks.animals[found.tracks.animal[row]].id.empty() ? 0 : found.tracks.animal[row] + 1);
                }
            }
            const IdScore score = scoreOf(ids, truth, 60.0 * 300 - static_cast<double>(ids.size()));
            qInfo("IDF1 %.3f, %.0f swaps, %.0f tracks", score.idf1, score.swaps, score.tracks);
            return score;
        };
        const IdScore near = scoreWith({{"video.gap", 5.0}});
        const IdScore whole = scoreWith({{"video.count", 60.0}});
        VERIFY_AT_LEAST(whole.idf1 - near.idf1, 0.05);
        VERIFY_AT_MOST(whole.tracks, 70);
    }

    void aTrackOutlastsAnOcclusionOfUpToTheLongestGap() {
        std::vector<FrameBodies> frames;
        frames.reserve(20);
        for (int frame = 0; frame < 20; ++frame)
            frames.push_back({1.0 * frame, std::vector(frame < 8 || frame > 11 ? 1 : 0, bodyAt({8.0 * frame, 0}))});
        QCOMPARE(idsOf(frames).back(), 1U);
        QCOMPARE(idsOf(frames, {.gap = 4}).back(), 1U);
        QCOMPARE(idsOf(frames, {.gap = 3}).back(), 2U);
    }

    void noVelocityIsTakenAcrossAGuess() {
        std::vector<FrameBodies> frames;
        for (int frame = -8; frame <= 8; ++frame) {
            const double apart = 0.5 * std::max(0, std::abs(frame) - 4);
            frames.push_back({1.0 * frame, {bodyAt({0, 3 * apart}), bodyAt({0, -3 * apart})}});
        }
        const std::vector<std::uint32_t> pieces = linkBodies(frames);
        QVERIFY(pieces.back() > 1 && pieces[pieces.size() - 2] > 1);
        // No id leads from when the two lay on each other straight to when they had parted.
        const std::vector<std::uint32_t> ids = idsOf(frames);
        for (const std::uint32_t id : {ids[0], ids[1]}) VERIFY_WITHIN(std::ranges::count(ids, id), 3, 16);
    }

    void coatsTellAnimalsApartThatTheirPlacesDoNot() {
        Fragments clip = pairThatHides(0.4F);
        std::swap(clip.tracks[2], clip.tracks[3]);
        joinFragments(clip, {});
        QCOMPARE(clip.tracks.size(), 2U);
        for (const Fragment& track : clip.tracks) QCOMPARE(track.sights.front().tag, track.sights.back().tag);
        VERIFY_NEAR(joinOffersAmong(pairThatHides(0), {.animals = 2}).at(0).chance, 0.5, 0.15);
        VERIFY_AT_LEAST(joinOffersAmong(pairThatHides(0.4F), {.animals = 2}).at(0).chance, 0.75);
    }

    void theNumberOfAnimalsSettlesWhetherOneThatComesInIsNew() {
        Fragments clip{.tracks = std::vector<Fragment>(3)};
        for (std::uint32_t frame = 0; frame < 200; ++frame) {
            clip.times.push_back(frame);
            clip.tracks[0].sights.push_back({frame, 0, {0.01 * frame, 0}, {0, 1, 0.4}});
            if (frame < 50 || frame >= 150)
                clip.tracks[frame < 50 ? 1 : 2].sights.push_back(
                    {frame, 1, {0.01 * frame, frame < 50 ? 8.0 : -8.0}, {0, 1, 0.4}, {}, true});
        }
        VERIFY_AT_MOST(joinOffersAmong(clip, {}).at(0).chance, 0.25);
        joinFragments(clip, {.animals = 2});
        QCOMPARE(clip.tracks.size(), 2U);
    }

    void joiningLosesNoSightAndPutsNoAnimalInTwoPlaces() {
        for (int seed = 1; seed <= 30; ++seed) {
            Random random(static_cast<std::uint64_t>(movedSeed(seed)), 0, 0, Purpose::placement);
            Fragments clip{std::vector<double>(40)};
            std::iota(clip.times.begin(), clip.times.end(), 0);
            std::size_t sights = 0;
            for (std::size_t track = 0, tracks = 1 + random.below(30); track < tracks; ++track) {
                Vec2 place = 3 * random.normalPair();
                std::vector<Sight>& own = clip.tracks.emplace_back().sights;
                for (auto frame = static_cast<std::uint32_t>(random.below(40));
                     frame < 40 && (own.empty() || random.chance(0.85)); ++frame, ++sights)
                    own.push_back({frame, 0, place += 0.2 * random.normalPair(),
                                   seed % 2 == 0 ? BodyShape() : BodyShape{0, 1, 0.4}});
            }
            const std::size_t before = clip.tracks.size();
            joinFragments(clip, {});
            std::size_t left = 0;
            for (const Fragment& track : clip.tracks) {
                left += track.sights.size();
                QVERIFY(std::ranges::adjacent_find(track.sights, std::greater_equal(), &Sight::frame) ==
                        track.sights.end());
            }
            VERIFY_WITHIN(sights - left, 0,
                          2.0 * static_cast<double>(before - clip.tracks.size())); // those of overlaps
        }
    }

    void mergesAreSuggestedForATableUntilTheyAreRefused() {
        std::string text = "t,id,x,y\n";
        for (int t = 0; t < 60; ++t)
            for (int animal = 0; animal < 4; ++animal)
                if (animal < 2 || t < 25 || t > 30)
                    text += fmt::format("{},{},{},{}\n", t, animal + (animal > 1 && t > 30 ? 10 : 0),
                                        t + 0.1 * std::sin(t * (animal + 1.0)), 3 * animal);
        const auto pairsWith = [&](const std::string& edits) {
            const Recording recording = readText(text, {{"clean.edits", edits}});
            std::set<std::string> pairs;
            for (const SuggestedMerge& merge : mergesSuggestedFor(recording, recording.tracks.clips[0]))
                pairs.insert(recording.tracks.animals[merge.earlier.animal].id + '>' +
                             recording.tracks.animals[merge.later.animal].id);
            return pairs;
        };
        QVERIFY(pairsWith("") == std::set<std::string>({"2>12", "3>13"}));
        QVERIFY(pairsWith("merge 2 12 31") == std::set<std::string>({"3>13"}));
        QVERIFY(pairsWith("merge 2 12 31; apart 3 13").empty());
        QVERIFY(!pairsWith("cut 0 20").contains("0>0~2"));
    }
};

const bool linkingTest = enrol<LinkingTest>();

} // namespace drover::test

#include "linking_test.moc"
