#include "analysis/law/corrected_slopes.h"

#include "analysis/law/least_squares.h"

#include <numbers>

namespace drover {
namespace {

/// The animals whose nearest neighbour is beyond this quantile count as lone. A judgement: a higher one would keep out
/// more swaps, and leave fewer kinks to set the limit by.
constexpr double loneSpacingQuantile = 0.75;
/// A swap is a kink over this many times the upper quartile of the lone animals'. Under normal errors a kink's size has
/// a Rayleigh distribution, and passes that with a chance of 4^(−2.5²), or once in about 6,000 steps.
constexpr double swapKinkFactor = 2.5;
/// Where positions are coarse or interpolated, most kinks are zero, and so is that quartile. So the limit is no less
/// than this quantile of the lone animals' kinks, nor than this share of the median speed. Both are judgements.
constexpr double swapKinkLeastQuantile = 0.95;
constexpr double swapKinkLeastSpeedShare = 0.01;
/// A sample with a smaller scaledNeighbourArea may be a doubled detection. A judgement: it is wide enough to cost about
/// 14 % of the samples of animals that stand at random, so that few doubles stay.
constexpr double doubledNeighbourArea = 0.15;

struct LagSums {
    AngleSums angles;
    double pairs = 0;
    Vec2 cosines; ///< between a heading and those at a short and a longer lag

    LagSums operator-(const LagSums& part) const {
        return {angles - part.angles, pairs - part.pairs, cosines - part.cosines};
    }
};

/// `extrapolation` is how far the line through both lags is carried on to a lag of zero.
double slopeLessNugget(std::span<const LagSums> bins, double extrapolation, const Analysis& analysis) {
    std::vector<Vec2> points;
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
        const auto& [angles, pairs, cosines] = bins[bin];
        if (pairs < analysis.options.fewestSamples || !(cosines.x > 0 && cosines.y > 0)) continue;
        const double jitter =
            std::max(0.0, -std::log(cosines.x / pairs) - extrapolation * std::log(cosines.x / cosines.y));
        points.push_back({analysis.law->bins.medians[bin],
                          toDegrees(std::sqrt(std::max(0.0, square(toRadians(angles.spread())) - jitter)))});
    }
    const std::optional<LineFit> fit = fitLine(points);
    return fit ? fit->line.slope : missing;
}

Estimate slopeOfPart(std::span<const PickedSample> part, const Analysis& analysis) {
    const std::optional<Fit> fit = fitPart(analysis.rows, part, analysis.options.bins, analysis.options.fewestSamples);
    return fit ? fit->slope() : Estimate();
}

Estimate slopeWhere(const Analysis& analysis, const std::function<bool(std::size_t)>& keeps) {
    std::vector<PickedSample> part;
    for (std::uint32_t i = 0; i < analysis.rows.samples.size(); ++i)
        if (keeps(i)) part.push_back({i, analysis.units.ofFrame[analysis.rows.samples[i].frame]});
    return slopeOfPart(part, analysis);
}

/// How much the step out of a sample's frame differs from the step into it.
double kinkAt(const Tracks& tracks, const Sample& sample) {
    const Frame& frame = tracks.frames[sample.frame];
    const Clip& clip = tracks.clips[frame.clip];
    if (sample.frame == clip.firstFrame || sample.frame + 1 == clip.endFrame) return missing;
    const auto velocityTo = [&](const Frame& other) {
        const auto row = tracks.followRow(frame, sample.row, other);
        return row ? shortest(tracks.position[*row] - tracks.position[sample.row], tracks.period) /
                         (other.time - frame.time)
                   : Vec2{missing, missing};
    };
    return length(velocityTo(tracks.frames[sample.frame + 1]) - velocityTo(tracks.frames[sample.frame - 1]));
}

} // namespace

Estimate slopeWithoutJitter(const Tracks& tracks, const Analysis& analysis, std::span<const SampleIndices> courses) {
    const std::vector<Sample>& samples = analysis.rows.samples;
    const std::int64_t stride = cadenceOf(tracks).stride;
    // With the shortest window, headings two frames apart share a position. A real turn then grows with the lag, and
    // under a longer window with its square. Hence the factors 1 / (3 − 1) and 1 / (2² − 1).
    const bool isShortest = halfWindow(tracks, analysis.rows.estimator) == stride;
    const std::size_t lag = isShortest ? 3 : 2;
    const double extrapolation = isShortest ? 1.0 / 2 : 1.0 / 3;
    std::vector<LagSums> whole(analysis.law->bins.tops.size());
    std::vector<std::vector<LagSums>> byUnit(analysis.units.count, whole);
    for (const SampleIndices& course : courses) {
        for (std::size_t i = 0; i < course.size(); ++i) {
            const Sample& now = samples[course[i]];
            const bool runsOn = i + lag < course.size() && tracks.frames[samples[course[i + lag]].frame].number -
                                                                   tracks.frames[now.frame].number ==
                                                               static_cast<std::int64_t>(lag) * stride;
            const std::uint32_t bin = analysis.law->bins.binOf(now.density);
            for (LagSums* sums : {&whole[bin], &byUnit[analysis.units.ofFrame[now.frame]][bin]}) {
                sums->angles += now.sums();
                if (!runsOn) continue;
                ++sums->pairs;
                sums->cosines += Vec2{dot(now.heading, samples[course[i + 1]].heading),
                                      dot(now.heading, samples[course[i + lag]].heading)};
            }
        }
    }
    const std::vector<double> slopes = valuesOf(byUnit, [&](std::vector<LagSums> rest) {
        std::ranges::transform(whole, rest, rest.begin(), std::minus());
        return slopeLessNugget(rest, extrapolation, analysis);
    });
    return {slopeLessNugget(whole, extrapolation, analysis), jackknifeMargin(slopes)};
}

Estimate slopeWithoutSwaps(const Tracks& tracks, const Analysis& analysis, std::span<const SampleIndices> courses) {
    const std::vector<Sample>& samples = analysis.rows.samples;
    const std::vector<double> kinks = valuesOf(samples, [&](const Sample& sample) { return kinkAt(tracks, sample); });
    const auto spacingOf = [&](const Sample& sample) { return analysis.rows.crowding.nearestNeighbour[sample.row]; };
    const double lone = quantile(samples, spacingOf, loneSpacingQuantile);
    std::vector<double> ofLoneAnimals;
    for (std::size_t i = 0; i < samples.size(); ++i)
        if (spacingOf(samples[i]) >= lone) ofLoneAnimals.push_back(kinks[i]);
    const double sharpest = std::fmax(
        swapKinkFactor * quantile(ofLoneAnimals, 0.75),
        std::fmax(quantile(ofLoneAnimals, swapKinkLeastQuantile), swapKinkLeastSpeedShare * analysis.rows.medianSpeed));
    const std::int64_t half = halfWindow(tracks, analysis.rows.estimator);
    std::vector<bool> suspect(samples.size());
    for (const SampleIndices& course : courses) {
        const auto frameAt = [&](std::size_t i) { return tracks.frames[samples[course[i]].frame].number; };
        for (std::size_t i = 0, next = 0; i < course.size(); ++i)
            for (; kinks[course[i]] > sharpest && next < course.size() && frameAt(next) <= frameAt(i) + half; ++next)
                suspect[course[next]] = frameAt(next) >= frameAt(i) - half;
    }
    return slopeWhere(analysis, [&](std::size_t i) { return !suspect[i]; });
}

double scaledNeighbourArea(const Tracks& tracks, const Analysis& analysis, const Sample& sample) {
    return tracks.density.empty() && sample.density > 0
               ? std::numbers::pi * square(analysis.rows.crowding.nearestNeighbour[sample.row]) * sample.density
               : missing;
}

Estimate slopeWithoutDoubles(const Tracks& tracks, const Analysis& analysis) {
    return slopeWhere(analysis, [&](std::size_t i) {
        return !(scaledNeighbourArea(tracks, analysis, analysis.rows.samples[i]) < doubledNeighbourArea);
    });
}

Estimate slopeOverAnimals(const Analysis& analysis, std::span<const SampleIndices> courses) {
    constexpr std::uint32_t mostUnits = 40; // each costs a fit, and t(0.975, 39) is within 4 % of its limit
    std::vector<PickedSample> part;
    for (std::uint32_t c = 0; c < courses.size(); ++c)
        for (const std::uint32_t i : courses[c]) part.push_back({i, c % mostUnits});
    return slopeOfPart(part, analysis);
}

} // namespace drover
