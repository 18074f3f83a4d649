#include "analysis/law/corrected_slopes.h"

#include "analysis/law/least_squares.h"

#include <numbers>

namespace drover {
namespace {

struct Steadiness {
    AngleSums angles;
    double pairs = 0;
    Vec2 cosines; ///< between a heading and those at a short and a longer lag

    Steadiness operator-(const Steadiness& part) const {
        return {angles - part.angles, pairs - part.pairs, cosines - part.cosines};
    }
};

/// `onward` is how far the line through both lags is carried on to a lag of zero.
double steadySlope(std::span<const Steadiness> bins, double onward, const Analysis& analysis) {
    std::vector<Vec2> points;
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
        const auto& [angles, pairs, cosines] = bins[bin];
        if (pairs < analysis.options.fewestSamples || !(cosines.x > 0 && cosines.y > 0)) continue;
        const double jitter = std::max(0.0, -std::log(cosines.x / pairs) - onward * std::log(cosines.x / cosines.y));
        points.push_back({analysis.law->bins.medians[bin],
                          toDegrees(std::sqrt(std::max(0.0, square(toRadians(angles.spread())) - jitter)))});
    }
    const std::optional<LineFit> fit = fitLine(points);
    return fit ? fit->line.slope : missing;
}

Estimate slopeOfPart(std::vector<Sample> part, const Analysis& analysis) {
    const std::optional<Fit> fit =
        fitPart(std::move(part), analysis.rows.estimator, analysis.options.bins, analysis.options.fewestSamples);
    return fit ? fit->slope() : Estimate();
}

Estimate slopeWhere(const Analysis& analysis, const std::function<bool(std::size_t)>& keeps) {
    std::vector<Sample> part;
    for (std::size_t i = 0; i < analysis.rows.samples.size(); ++i)
        if (const Sample& sample = analysis.rows.samples[i]; keeps(i))
            part.emplace_back(sample).frame = analysis.units.ofFrame[sample.frame];
    return slopeOfPart(std::move(part), analysis);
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

Estimate slopeWithoutJitter(const Tracks& tracks, const Analysis& analysis, std::span<const Course> courses) {
    const std::vector<Sample>& samples = analysis.rows.samples;
    const std::int64_t stride = cadenceOf(tracks).stride;
    // With the shortest window, headings two frames apart share a position. A real turn then grows with the lag, and
    // under a longer window with its square.
    const bool isShortest = halfWindow(tracks, analysis.rows.estimator) == stride;
    const std::size_t lag = isShortest ? 3 : 2;
    const double onward = isShortest ? 1.0 / 2 : 1.0 / 3;
    std::vector<Steadiness> whole(analysis.law->bins.tops.size());
    std::vector<std::vector<Steadiness>> byUnit(analysis.units.count, whole);
    for (const Course& course : courses) {
        for (std::size_t i = 0; i < course.size(); ++i) {
            const Sample& now = samples[course[i]];
            const bool runsOn = i + lag < course.size() && tracks.frames[samples[course[i + lag]].frame].number -
                                                                   tracks.frames[now.frame].number ==
                                                               static_cast<std::int64_t>(lag) * stride;
            const std::uint32_t bin = analysis.law->bins.binOf(now.density);
            for (Steadiness* sums : {&whole[bin], &byUnit[analysis.units.ofFrame[now.frame]][bin]}) {
                sums->angles += now.sums();
                if (!runsOn) continue;
                ++sums->pairs;
                sums->cosines += Vec2{dot(now.heading, samples[course[i + 1]].heading),
                                      dot(now.heading, samples[course[i + lag]].heading)};
            }
        }
    }
    const std::vector<double> slopes = valuesOf(byUnit, [&](std::vector<Steadiness> rest) {
        std::ranges::transform(whole, rest, rest.begin(), std::minus());
        return steadySlope(rest, onward, analysis);
    });
    return {steadySlope(whole, onward, analysis), jackknifeMargin(slopes)};
}

Estimate slopeWithoutSwaps(const Tracks& tracks, const Analysis& analysis, std::span<const Course> courses) {
    const std::vector<Sample>& samples = analysis.rows.samples;
    const std::vector<double> kinks = valuesOf(samples, [&](const Sample& sample) { return kinkAt(tracks, sample); });
    const auto spacingOf = [&](const Sample& sample) { return analysis.rows.crowding.nearestNeighbour[sample.row]; };
    const double lone = quantile(samples, spacingOf, 0.75);
    std::vector<double> ofLoneAnimals;
    for (std::size_t i = 0; i < samples.size(); ++i)
        if (spacingOf(samples[i]) >= lone) ofLoneAnimals.push_back(kinks[i]);
    // Normal noise passes this once in some thousand steps. Where positions are coarse or interpolated, most kinks are
    // zero.
    const double sharpest = std::fmax(2.5 * quantile(ofLoneAnimals, 0.75),
                                      std::fmax(quantile(ofLoneAnimals, 0.95), 0.01 * analysis.rows.medianSpeed));
    const std::int64_t half = halfWindow(tracks, analysis.rows.estimator);
    std::vector<bool> suspect(samples.size());
    for (const Course& course : courses) {
        const auto frameAt = [&](std::size_t i) { return tracks.frames[samples[course[i]].frame].number; };
        for (std::size_t i = 0, next = 0; i < course.size(); ++i)
            for (; kinks[course[i]] > sharpest && next < course.size() && frameAt(next) <= frameAt(i) + half; ++next)
                suspect[course[next]] = frameAt(next) >= frameAt(i) - half;
    }
    return slopeWhere(analysis, [&](std::size_t i) { return !suspect[i]; });
}

double roomOf(const Tracks& tracks, const Analysis& analysis, const Sample& sample) {
    return tracks.density.empty() && sample.density > 0
               ? std::numbers::pi * square(analysis.rows.crowding.nearestNeighbour[sample.row]) * sample.density
               : missing;
}

Estimate slopeWithoutDoubles(const Tracks& tracks, const Analysis& analysis) {
    return slopeWhere(analysis,
                      [&](std::size_t i) { return !(roomOf(tracks, analysis, analysis.rows.samples[i]) < 0.15); });
}

Estimate slopeOverAnimals(const Analysis& analysis, std::span<const Course> courses) {
    constexpr std::uint32_t mostUnits = 40;
    std::vector<Sample> part;
    for (std::uint32_t c = 0; c < courses.size(); ++c)
        for (const std::uint32_t i : courses[c]) part.emplace_back(analysis.rows.samples[i]).frame = c % mostUnits;
    return slopeOfPart(std::move(part), analysis);
}

} // namespace drover
