#include "analysis/clean/joins.h"

#include "analysis/clean/continuity.h"
#include "core/base/parallel.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace drover {
namespace {

constexpr std::size_t startsConsidered = 400; // the next ones after a track's end
constexpr std::size_t startsWeighed = 24;     // the nearest of those
constexpr double leastOddsInView = 10; // that a track goes on, since an animal seldom appears or vanishes in full view
/// Each round gives the next one longer tracks to judge by. Where several animals were lost at once, no one way of
/// going on may be likelier than not, though it is sure that they do go on.
constexpr std::array leastChances{0.97, 0.9, 0.8, 0.65, 0.5, 0.4, 0.3, 0.25, 0.25, 0.25};
constexpr double chanceOfAGuess = 0.8; // a join that had to wait for a round under this is a guess
constexpr std::size_t mostOverlap = 2;
constexpr std::size_t sightsOfARealTrack = 5; // a shorter one is often a false find

/// Tracks begin and end for different reasons, so each kind of end has its own rate of being an animal's last.
enum class EndKind : std::uint8_t { ofClip, brief, atEdge, inView };

/// The sights of the earlier track that come before the later one.
Bridge bridgeBetween(const Fragment& earlier, const Fragment& later) {
    return {std::span(earlier.sights.begin(),
                      std::ranges::lower_bound(earlier.sights, later.sights[0].frame, {}, &Sight::frame)),
            later.sights};
}

/// Most breaks are short. The chances add up to about 1.
double chanceOfSoLong(const Bridge& bridge) {
    return 0.38 * std::pow(bridge.frames(), -1.5);
}

/// Their `chance` is a likelihood ratio, times the prior for so long a break.
std::vector<JoinOffer> candidatesAmong(const Fragments& clip, const JoinLimits& limits) {
    const Continuity continuity(clip);
    const std::vector<Fragment>& tracks = clip.tracks;
    std::vector<std::size_t> byStart(tracks.size());
    std::iota(byStart.begin(), byStart.end(), 0);
    const auto startOf = [&](std::size_t track) { return tracks[track].sights[0].frame; };
    std::ranges::stable_sort(byStart, {}, startOf);
    const auto offersFrom = [&](std::size_t a) {
        const std::vector<Sight>& own = tracks[a].sights;
        const std::size_t spare = own.size() >= sightsOfARealTrack ? mostOverlap : 0;
        const auto first = std::ranges::upper_bound(byStart, own[own.size() - 1 - spare].frame, {}, startOf);
        std::vector<JoinOffer> offers;
        for (const std::size_t b : std::span(first, std::min<std::size_t>(startsConsidered, byStart.end() - first))) {
            const Bridge bridge = bridgeBetween(tracks[a], tracks[b]);
            if (clip.times[startOf(b)] - clip.times[bridge.before.back().frame] <= limits.longestBreak &&
                tracks[a].kind == tracks[b].kind && !limits.refused.contains({a, b}) &&
                (bridge.before.size() == own.size() || bridge.after.size() >= sightsOfARealTrack))
                offers.push_back({a, b, (1 + continuity.roughMiss(bridge)) * bridge.frames()});
        }
        std::ranges::stable_sort(offers, {}, &JoinOffer::chance);
        offers.resize(std::min(offers.size(), startsWeighed));
        for (JoinOffer& offer : offers) {
            const Bridge bridge = bridgeBetween(tracks[a], tracks[offer.later]);
            const double prior = chanceOfSoLong(bridge) * std::pow(0.1, own.size() - bridge.before.size());
            offer.chance = prior * continuity.likelihoodRatio(bridge, continuity.companionsOf(bridge.before.back()));
        }
        return offers;
    };
    std::vector<std::vector<JoinOffer>> each(tracks.size());
    parallelFor(tracks.size(), 32, [&](std::size_t begin, std::size_t end) {
        for (std::size_t a = begin; a < end; ++a) each[a] = offersFrom(a);
    });
    std::vector<JoinOffer> all;
    for (const std::vector<JoinOffer>& offers : each) all.insert(all.end(), offers.begin(), offers.end());
    return all;
}

/// The starts of the tracks, or their ends.
struct TrackEnds {
    std::vector<EndKind> kinds;
    std::vector<double> loose;              ///< the chance of each that it is joined to nothing
    std::array<double, 4> odds{1, 1, 1, 4}; ///< for each kind, that one is joined

    /// One step of expectation and maximisation.
    void reestimate(std::optional<int> animals) {
        std::array<double, 4> all{};
        std::array<double, 4> unjoined{};
        for (std::size_t t = 0; t < kinds.size(); ++t) {
            ++all[static_cast<std::size_t>(kinds[t])];
            unjoined[static_cast<std::size_t>(kinds[t])] += loose[t];
        }
        // The animals that are not there at this end of the clip are all that can be new, or be gone for good.
        const double allowed = animals ? std::max(0.0, *animals - all[0]) / (unjoined[2] + unjoined[3] + 1e-9) : 1;
        for (std::size_t kind = 1; kind < odds.size(); ++kind) {
            const double expected = (kind == 1 ? 1 : std::min(1.0, allowed)) * unjoined[kind];
            odds[kind] = (all[kind] - expected + 1) / (expected + (animals ? 0.01 : 1));
        }
        odds[3] = std::max(odds[3], leastOddsInView);
    }
    double oddsOf(std::size_t track) const { return odds[static_cast<std::size_t>(kinds[track])]; }
};

/// Sinkhorn's scaling of the squared weights. That is exact for two tracks that could change places, or that compete
/// for a third, and close elsewhere.
void balance(std::span<JoinOffer> offers, std::span<const double> weights, TrackEnds& ends, TrackEnds& starts) {
    constexpr int sweeps = 60;
    std::vector<double> sums(ends.loose.size());
    for (int sweep = 0; sweep < 2 * sweeps; ++sweep) {
        const bool ofEnds = sweep % 2 == 0;
        std::ranges::fill(sums, 1);
        for (std::size_t o = 0; o < offers.size(); ++o)
            sums[ofEnds ? offers[o].earlier : offers[o].later] +=
                square(weights[o]) * (ofEnds ? starts.loose[offers[o].later] : ends.loose[offers[o].earlier]);
        std::ranges::transform(sums, (ofEnds ? ends : starts).loose.begin(), [](double sum) { return 1 / sum; });
    }
    for (std::size_t o = 0; o < offers.size(); ++o)
        offers[o].chance = square(weights[o]) * ends.loose[offers[o].earlier] * starts.loose[offers[o].later];
}

/// A sure join can pass over a brief piece that belongs within it. So each that is left goes into the gap of the track
/// that it fits best, if that is likelier than its being a false find.
void fillGaps(Fragments& clip) {
    std::vector<Fragment>& tracks = clip.tracks;
    const auto firstFrom = [](const Fragment& track, std::uint32_t frame) {
        return std::ranges::lower_bound(track.sights, frame, {}, &Sight::frame);
    };
    const auto hasRoom = [&](const Fragment& track, const Fragment& piece) {
        const auto next = firstFrom(track, piece.sights.front().frame);
        return track.kind == piece.kind && next != track.sights.begin() && next != track.sights.end() &&
               next->frame > piece.sights.back().frame;
    };
    std::vector<JoinOffer> offers; // with odds for chances
    const Continuity continuity(clip);
    const auto weightOf = [&](const Bridge& bridge) {
        return chanceOfSoLong(bridge) *
               continuity.likelihoodRatio(bridge, continuity.companionsOf(bridge.before.back()));
    };
    for (std::size_t p = 0; p < tracks.size(); ++p) {
        const std::vector<Sight>& piece = tracks[p].sights;
        for (std::size_t t = 0; t < tracks.size() && piece.size() < 2 * sightsOfARealTrack; ++t) {
            if (!hasRoom(tracks[t], tracks[p])) continue;
            const std::span before(tracks[t].sights.cbegin(), firstFrom(tracks[t], piece[0].frame));
            const std::span after = std::span(tracks[t].sights).subspan(before.size());
            offers.push_back({t, p, weightOf({before, piece}) * weightOf({piece, after}) / weightOf({before, after})});
        }
    }
    std::ranges::stable_sort(offers, std::greater(), &JoinOffer::chance);
    for (const auto& [t, p, odds] : offers) {
        if (!(odds > 1) || tracks[t].sights.empty() || tracks[p].sights.empty() || !hasRoom(tracks[t], tracks[p]))
            continue;
        std::vector<Sight>& sights = tracks[t].sights;
        const auto place = sights.begin() + (firstFrom(tracks[t], tracks[p].sights[0].frame) - sights.cbegin());
        // If the gap was bridged by a guess, it is not known on which side of the piece that lies.
        place->followsAGuess = tracks[p].sights[0].followsAGuess = place->followsAGuess || odds < 20;
        sights.insert(place, tracks[p].sights.begin(), tracks[p].sights.end());
        tracks[p].sights.clear();
    }
    std::erase_if(tracks, [](const Fragment& track) { return track.sights.empty(); });
}

} // namespace

std::vector<JoinOffer> joinOffersAmong(const Fragments& clip, const JoinLimits& limits) {
    if (clip.tracks.size() < 2) return {};
    const std::vector<JoinOffer> candidates = candidatesAmong(clip, limits);
    TrackEnds ends{.loose = std::vector(clip.tracks.size(), 1.0)};
    TrackEnds starts = ends;
    for (const Fragment& track : clip.tracks) {
        const auto kindOf = [&](const Sight& end, std::size_t frameOfClip) {
            if (end.frame == frameOfClip) return EndKind::ofClip;
            if (track.sights.size() < sightsOfARealTrack) return EndKind::brief;
            return end.isAtEdge ? EndKind::atEdge : EndKind::inView;
        };
        starts.kinds.push_back(kindOf(track.sights.front(), 0));
        ends.kinds.push_back(kindOf(track.sights.back(), clip.times.size() - 1));
    }
    std::vector<JoinOffer> offers = candidates;
    std::vector<double> weights(offers.size());
    double joins = static_cast<double>(clip.tracks.size()) / 2;
    for (int round = 0; round < 5; ++round) {
        for (std::size_t o = 0; o < offers.size(); ++o)
            weights[o] = candidates[o].chance * ends.oddsOf(offers[o].earlier) * starts.oddsOf(offers[o].later) *
                         static_cast<double>(clip.times.size()) / (joins + 1);
        balance(offers, weights, ends, starts);
        ends.reestimate(limits.animals);
        starts.reestimate(limits.animals);
        joins = static_cast<double>(starts.loose.size()) - std::reduce(starts.loose.begin(), starts.loose.end());
    }
    std::ranges::stable_sort(offers, std::greater(), &JoinOffer::chance);
    return offers;
}

std::vector<JoinOffer> oneToOne(std::span<const JoinOffer> offers, std::size_t tracks, double leastChance) {
    std::vector<JoinOffer> taken;
    std::vector<bool> goesOn(tracks);
    std::vector<bool> follows(tracks);
    for (const JoinOffer& offer : offers) {
        if (offer.chance < leastChance || goesOn[offer.earlier] || follows[offer.later]) continue;
        goesOn[offer.earlier] = follows[offer.later] = true;
        taken.push_back(offer);
    }
    return taken;
}

void joinFragments(Fragments& clip, const JoinLimits& limits) {
    std::vector<Fragment>& tracks = clip.tracks;
    std::vector<JoinOffer> all;
    bool isStale = true;
    for (const double least : leastChances) {
        if (isStale) all = joinOffersAmong(clip, limits);
        std::vector<JoinOffer> offers = oneToOne(all, tracks.size(), least);
        isStale = !offers.empty();
        // From the last backwards, so that each takes along what has been joined to it.
        std::ranges::stable_sort(offers, std::greater(),
                                 [&](const JoinOffer& offer) { return tracks[offer.later].sights[0].frame; });
        for (const JoinOffer& offer : offers) {
            std::vector<Sight>& sights = tracks[offer.earlier].sights;
            tracks[offer.later].sights[0].followsAGuess = least < chanceOfAGuess;
            sights.resize(bridgeBetween(tracks[offer.earlier], tracks[offer.later]).before.size());
            std::ranges::copy(std::exchange(tracks[offer.later].sights, {}), std::back_inserter(sights));
        }
        std::erase_if(tracks, [](const Fragment& track) { return track.sights.empty(); });
    }
    if (tracks.size() > 1) fillGaps(clip);
}

} // namespace drover
