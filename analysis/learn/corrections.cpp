#include "analysis/learn/corrections.h"

#include "analysis/run/like.h"
#include "analysis/run/pieces.h"
#include "core/base/statistics.h"
#include "core/network/network_settings.h"

namespace drover {
namespace {

constexpr std::size_t mostSimulatedDecisions = 100'000; ///< in one simulation
constexpr std::size_t longestPiece = 2000;              ///< intervals
constexpr std::size_t correctingRuns = 30;
constexpr std::size_t runsOnASample = 5; ///< of the pieces, where there are too many for one run

/// One number that is tuned, until one distance is as in the recording.
class Correction {
public:
    /// A `stride` of it lengthens that distance by roughly a tenth.
    Correction(const char* key, double stride) : key_(key), stride_(stride) {}

    /// Stochastic approximation, whose steps grow while the misses keep their sign and shrink when they do not (Kesten
    /// 1958). `miss` is the logarithm of the simulated distance over the real one.
    void answer(double miss) {
        constexpr double ridge = 0.015; // a correction that hardly helps stays small
        const double wanted = std::isfinite(miss) ? std::clamp(-(miss + ridge * value_) / 0.1, -1.0, 1.0) : 0;
        gain_ = std::clamp(gain_ * (wanted * last_ < 0 ? 0.6 : 1.15), 0.03, 0.7);
        value_ += gain_ * (last_ = wanted);
        tried_.push_back(value_);
    }

    Assignment latest() const { return at(value_); }
    /// The mean of the later half (Polyak and Juditsky 1992).
    Assignment settled() const { return at(momentsOf(std::span(tried_).last(tried_.size() / 2)).mean); }

private:
    Assignment at(double value) const { return {key_, std::round(1000 * stride_ * value) / 1000 + 0.0}; }

    const char* key_;
    double stride_;
    double value_ = 0;
    double gain_ = 0.25;
    double last_ = 0;
    std::vector<double> tried_;
};

/// The recording once an interval, in pieces that are spread over it. If they are too many, `turn` says which.
Tracks piecesOf(const Tracks& tracks, std::int64_t apart, std::size_t turn) {
    const std::size_t longest = std::clamp<std::size_t>(
        mostSimulatedDecisions * tracks.frames.size() / (6 * tracks.position.size()), 20, longestPiece);
    std::vector<Piece> all;
    std::vector<Vec2> velocity(tracks.position.size(), {missing, missing});
    std::size_t rows = 0;
    for (std::size_t f = 0; f < tracks.frames.size(); ++f) {
        Piece piece = pieceFrom(tracks, f, apart, longest + 1);
        if (piece.size() < 12 || tracks.frames[piece[1]].herdSize() < 2) continue;
        const Frame& before = tracks.frames[f];
        const Frame& first = tracks.frames[piece[1]];
        for (std::size_t row = first.begin; row < first.end; ++row)
            if (const auto earlier = tracks.followRow(first, row, before))
                velocity[row] = shortest(tracks.position[row] - tracks.position[*earlier], tracks.period) /
                                (first.time - before.time);
        rows += piece.size() * first.herdSize();
        f = all.emplace_back(piece.begin() + 1, piece.end()).back();
    }
    std::vector<Piece> kept;
    const std::size_t every = std::min(rows / mostSimulatedDecisions + 1, all.size());
    for (std::size_t p = all.empty() ? 0 : turn % every; p < all.size(); p += every) kept.push_back(all[p]);
    return tracksOfPieces(tracks, velocity, kept);
}

/// Five distances. On average an animal has a fifth of a neighbour within the first. Nine in ten have
/// two neighbours within the second, and half have four within the third. In twenty intervals, one in three gets
/// no further than the fourth, and seven in eight than the last.
std::array<double, 5> distancesIn(const Tracks& own, const Tracks& real, double count) {
    auto [pairs, seconds, fourths, journeys] = std::array<std::vector<double>, 4>();
    for (std::size_t f = 0; f < own.frames.size(); f += 3) {
        const Frame& frame = own.frames[f];
        const Clip& clip = own.clips[frame.clip];
        const Frame& later = own.frames[std::min(f + 20, clip.endFrame - 1)];
        // Where the tracker lost some animals, as many are left out.
        const Frame* same = real.findFrame(*sameClipIn(real, own, clip), frame.number);
        const std::span<const Vec2> herd = own.herdOf(frame).first(std::min(frame.herdSize(), same->herdSize()));
        for (std::size_t a = 0; a < herd.size() && herd.size() > 1; a += herd.size() / 50 + 1) {
            const auto from = [&](Vec2 other) { return length(shortest(other - herd[a], own.period)); };
            std::vector<double> apart = valuesOf(herd, from);
            std::ranges::sort(apart);
            pairs.insert(pairs.end(), apart.begin() + 1, apart.end());
            seconds.push_back(apart[std::min<std::size_t>(2, apart.size() - 1)]);
            fourths.push_back(apart[std::min<std::size_t>(4, apart.size() - 1)]);
            if (const auto row = own.followRow(frame, frame.begin + a, later); row && f + 10 < clip.endFrame)
                journeys.push_back(from(own.position[*row]));
        }
    }
    return {quantile(pairs, 0.2 / (count - 1)), quantile(seconds, 0.9), median(fourths), quantile(journeys, 1.0 / 3),
            quantile(journeys, 7.0 / 8)};
}

} // namespace

std::size_t correctSpacing(Scenario& learned, const Tracks& tracks, std::int64_t apart, Progress& progress) {
    const double count = learned.read<NetworkHerdSettings>().seenCount;
    const auto seed = static_cast<std::uint64_t>(learned.read<RunSettings>().seed);
    std::array corrections{Correction("herd.extra_push", 0.4), Correction("herd.extra_pull", -0.12),
                           Correction("herd.extra_gathering", -0.15), Correction("herd.extra_slow_pace", 0.03),
                           Correction("herd.extra_fast_pace", 0.03)};
    for (std::size_t run = 0; run < correctingRuns;) {
        const Tracks real = piecesOf(tracks, apart, run / runsOnASample);
        if (real.frames.empty()) return 0;
        const LikeData like(real, {}, progress);
        progress.begin("Correcting the spacing");
        const std::array wanted = distancesIn(real, real, count);
        for (const std::size_t end = run + runsOnASample; run < end; ++run) {
            const std::array got = distancesIn(
                like.run(like.adapt(learned), progress, {.seed = derivedSeed(seed, run)}).tracks, real, count);
            for (std::size_t k = 0; k < corrections.size(); ++k) {
                corrections[k].answer(std::log(got[k] / wanted[k]));
                learned.assign({run + 1 < correctingRuns ? corrections[k].latest() : corrections[k].settled()});
            }
        }
    }
    return correctingRuns;
}

} // namespace drover
