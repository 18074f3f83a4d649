#include "analysis/learn/adjustment.h"

#include "analysis/compare/windows.h"
#include "analysis/measure/motion.h"
#include "analysis/run/like.h"
#include "analysis/run/pieces.h"
#include "core/base/parallel.h"
#include "core/space/centroid.h"

#include <Eigen/Dense>

namespace drover {

namespace {

constexpr std::size_t mostRehearsedRows = 26'000;
constexpr std::size_t longestPiece = 120; // intervals
constexpr Eigen::Index inARound = 30;
constexpr std::array roundWidths{1.0, 0.8, 0.6, 0.5};
constexpr double restraint =
    0.03; // the cost of moving a number by its step, against missing a feature by its standard deviation

/// A number that is adjusted.
struct Knob {
    bool ofDog = false;
    std::size_t part = 0;
    double step = 0; ///< a change that is plausible, and that shows; in the logarithm if it is a factor
    double start = 0;
    double least = -infinity;
    std::size_t index = 0;
    bool isFactor = false;
};

std::vector<Knob> knobsFor(const RulePair& rules) {
    using namespace herd_rule;
    std::vector<Knob> knobs{{false, adjustCohesion, 0.02},
                            {false, adjustLength, 0.015},
                            {false, adjustReturn, 0.06, 0.08, 0.03},
                            {false, adjustSpacing, 0.08},
                            {false, adjustDrag, 0.06},
                            {false, adjustPlace, 0.1},
                            {false, adjustPace, 0.012},
                            {false, adjustBySpeed, 0.03},
                            {false, adjustCompany, 0.04, 0.03},
                            {false, spreadBySpeed, 0.4},
                            {false, noiseTogether, 0.07, 0.05, 0},
                            {false, strain, 0.02, 0.02, 0},
                            {false, herd_rule::noiseAlong, 0.05},
                            {false, ownNoiseBy, 0.12},
                            {false, sharedNoiseBy, 0.2},
                            {.part = ownNoise, .step = 0.12, .isFactor = true},
                            {.part = sharedNoise, .step = 0.2, .isFactor = true}};
    for (std::size_t index = 0; index < 4; ++index)
        knobs.push_back({.part = noiseSpread, .step = 0.13, .least = 0, .index = index});
    if (rules.dogs == 0) return knobs;
    knobs.insert(knobs.end(), {{true, dog_rule::adjustApproach, 0.04},
                               {true, dog_rule::adjustSpring, 0.12},
                               {true, dog_rule::adjustFollow, 0.1},
                               {true, dog_rule::adjustFlanking, 0.1, 0.2, 0.2},
                               {.ofDog = true, .part = dog_rule::noise, .step = 0.2, .isFactor = true}});
    return knobs;
}

RulePair turned(RulePair rules, std::span<const Knob> knobs, const Eigen::VectorXd& turns) {
    for (Eigen::Index k = 0; k < turns.size(); ++k) {
        const Knob& knob = knobs[k];
        double& value = (knob.ofDog ? rules.dog : rules.herd).list(knob.part)[knob.index];
        value = knob.isFactor ? value * std::exp(knob.step * turns[k])
                              : std::max(knob.least, value + knob.start + knob.step * turns[k]);
    }
    return rules;
}

/// The recording once an interval, in pieces that are spread over it if it is long.
Tracks rehearsalOf(const Tracks& tracks, const IntervalTrial& interval, Progress& progress) {
    const std::vector<Vec2> velocity = velocitiesOf(tracks, {}, progress);
    const std::int64_t apart = interval.frames * cadenceOf(tracks).stride;
    const std::size_t longest = std::clamp<std::size_t>(
        mostRehearsedRows * tracks.frames.size() / (2 * tracks.position.size()), 11, longestPiece);
    std::vector<Piece> all;
    std::size_t rows = 0;
    for (std::size_t f = 0; f < tracks.frames.size(); ++f) {
        const Frame& frame = tracks.frames[f];
        if (std::ranges::none_of(std::span(velocity).subspan(frame.begin, frame.herdSize()),
                                 [](Vec2 one) { return length(one) > 0; }))
            continue;
        Piece piece = pieceFrom(tracks, f, apart, longest);
        if (piece.size() < 6) continue;
        rows += piece.size() * frame.herdSize();
        f = all.emplace_back(std::move(piece)).back();
    }
    std::vector<Piece> kept;
    const double share = std::min(1.0, static_cast<double>(mostRehearsedRows) / static_cast<double>(rows));
    for (std::size_t p = 0; p < all.size(); ++p)
        if (static_cast<double>(kept.size()) <= share * static_cast<double>(p)) kept.push_back(all[p]);
    return tracksOfPieces(tracks, velocity, kept);
}

/// How far a simulation's windows lie from the real ones.
class Misfit {
public:
    Misfit(const Tracks& real, const IntervalChoice& interval)
        : shape_{interval.chosen.time}, jitter_(interval.jitter) {
        std::vector<Window> windows = windowsOf(real, shape_, {.plainOnly = true});
        if (windows.size() < 20) windows = windowsOf(real, shape_ = {shape_.interval, 5}, {.plainOnly = true});
        count_ = windows.size();
        for (std::size_t f = 0; f < plainFeatureCount; ++f) {
            for (const Window& window : windows)
                if (std::isfinite(window.features[f])) sorted_[f].push_back(window.features[f]);
            std::ranges::sort(sorted_[f]);
        }
        real_ = momentsOfRanks(windows);
    }

    std::size_t windows() const { return count_; }

    static constexpr Eigen::Index size = 4 * plainFeatureCount;

    Eigen::VectorXd of(const Tracks& simulated) const {
        return momentsOfRanks(windowsOf(simulated, shape_, {.jitter = jitter_, .plainOnly = true})) - real_;
    }

private:
    /// Among the real windows, from −√3 to √3, which gives those a variance of 1. Ranks are not led astray by one wild
    /// window.
    double rankOf(const Window& window, std::size_t feature) const {
        const std::vector<double>& real = sorted_[feature];
        if (2 * real.size() <= count_ || std::isnan(window.features[feature])) return 0;
        return std::sqrt(12.0) *
               (static_cast<double>(std::ranges::lower_bound(real, window.features[feature]) - real.begin()) /
                    static_cast<double>(real.size()) -
                0.5);
    }

    /// For each feature: its level, its spread, and how it goes with the herd's speed and with its size.
    Eigen::VectorXd momentsOfRanks(std::span<const Window> windows) const {
        Eigen::VectorXd moments = Eigen::VectorXd::Zero(size);
        for (const Window& window : windows) {
            const double speed = rankOf(window, featureNamed("speed"));
            const double cohesion = rankOf(window, featureNamed("cohesion"));
            for (Eigen::Index f = 0; f < size / 4; ++f) {
                const double rank = rankOf(window, f);
                moments.segment<4>(4 * f) +=
                    Eigen::Vector4d(rank, std::abs(rank), 0.6 * rank * speed, 0.4 * rank * cohesion);
            }
        }
        return moments / static_cast<double>(std::max<std::size_t>(1, windows.size()));
    }

    Eigen::VectorXd real_;
    WindowShape shape_;
    double jitter_;
    std::size_t count_ = 0;
    std::array<std::vector<double>, plainFeatureCount> sorted_;
};

/// One step of Gauss and Newton, with the slopes from all the runs so far, of which the later count for more.
Eigen::VectorXd bestTurns(const Eigen::MatrixXd& turns, const Eigen::MatrixXd& misfits, const Eigen::VectorXd& weights,
                          const Eigen::VectorXd& centre) {
    const Eigen::Index knobs = turns.cols();
    Eigen::MatrixXd design(turns.rows(), knobs + 1);
    design << turns.rowwise() - centre.transpose(), Eigen::VectorXd::Ones(turns.rows());
    const Eigen::MatrixXd weighted = design.transpose() * weights.asDiagonal();
    Eigen::MatrixXd normal = weighted * design;
    normal.diagonal().head(knobs).array() += 0.3;
    const Eigen::MatrixXd fitted = normal.ldlt().solve(weighted * misfits);
    const Eigen::MatrixXd slopes = fitted.topRows(knobs);
    Eigen::MatrixXd curvature = slopes * slopes.transpose();
    curvature.diagonal().array() += restraint;
    const Eigen::VectorXd step = curvature.ldlt().solve(slopes * fitted.row(knobs).transpose() + restraint * centre);
    return centre - step.cwiseMax(-2).cwiseMin(2);
}

} // namespace

std::size_t adjustRules(RulePair& rules, const Tracks& tracks, const IntervalChoice& interval, std::uint64_t seed,
                        Progress& progress) {
    const std::vector<Knob> knobs = knobsFor(rules);
    const auto count = std::ssize(knobs);
    const Tracks real = rehearsalOf(tracks, interval.chosen, progress);
    const Misfit misfit(real, interval);
    Eigen::VectorXd centre = Eigen::VectorXd::Zero(count);
    if (misfit.windows() < 10) {
        rules = turned(rules, knobs, centre);
        return 0;
    }
    const LikeData like(real, {}, progress);

    progress.begin("Adjusting the rules");

    Eigen::MatrixXd turns(inARound * std::ssize(roundWidths), count);
    Eigen::MatrixXd misfits(turns.rows(), Misfit::size);
    Eigen::VectorXd weights(turns.rows());
    for (Eigen::Index round = 0; round < std::ssize(roundWidths); ++round) {
        const Eigen::Index first = round * inARound;
        for (Eigen::Index run = first; run < first + inARound; ++run) {
            Random random(seed, run, 0, Purpose::analysis);
            for (Eigen::Index k = 0; k < count; ++k)
                turns(run, k) = centre[k] + (random.chance(0.5) ? 1 : -1) * roundWidths[round];
        }
        forEachTask(inARound, [&](std::size_t task) {
            const Eigen::Index run = first + static_cast<Eigen::Index>(task);
            progress.advance(static_cast<double>(run) / static_cast<double>(turns.rows()));
            Progress unwatched;
            const Scenario scenario = like.adapt(turned(rules, knobs, turns.row(run)).scenario());
            misfits.row(run) = misfit.of(
                like.run(scenario, unwatched, {.seed = derivedSeed(seed, run), .timeStep = interval.chosen.time})
                    .tracks);
        });
        weights.head(first) *= 0.6;
        weights.segment(first, inARound).setOnes();
        centre = bestTurns(turns.topRows(first + inARound), misfits.topRows(first + inARound),
                           weights.head(first + inARound), centre);
    }
    rules = turned(rules, knobs, centre);
    return static_cast<std::size_t>(turns.rows());
}

} // namespace drover
