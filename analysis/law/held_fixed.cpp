#include "analysis/law/held_fixed.h"

#include "analysis/law/bin_finder.h"
#include "analysis/measure/places.h"
#include "core/base/text.h"

#include <numeric>

namespace drover {
namespace {

/// For each sample, its bin's density and a spread of its own, whose mean over the bin is the bin's. So the line
/// through these is the law. A sample whose bin is masked has NaN.
std::vector<Vec2> pointsOfSamples(const Analysis& analysis, bool ofTrueLaw) {
    const std::vector<Sample>& samples = analysis.rows.samples;
    const EqualBins& bins = analysis.law->bins;
    const BinFinder binOf(bins);
    const bool axial = analysis.rows.estimator.isAxial();
    std::vector<AngleSums> sums(bins.tops.size());
    for (const Sample& sample : samples) sums[binOf(sample.density)] += sample.sums();
    const std::vector<double> spreads = valuesOf(sums, [&](const AngleSums& bin) {
        return bin.count >= analysis.options.fewestSamples ? bin.spread(axial) : missing;
    });
    std::vector<Vec2> points;
    points.reserve(samples.size());
    for (const Sample& sample : samples) {
        const std::uint32_t bin = binOf(sample.density);
        const Vec2 mean = sums[bin].unitVectors / sums[bin].count;
        // The derivative of the spread by the logarithm of the mean's length.
        const double rise = spreads[bin] > 0 && !ofTrueLaw ? -square(toDegrees(axial ? 0.5 : 1)) / spreads[bin] : 0;
        points.push_back(
            {bins.medians[bin], spreads[bin] + rise * (dot(sample.heading, mean) / lengthSquared(mean) - 1)});
    }
    return points;
}

void takeOutMeans(std::span<Vec2> points, const Strata& strata) {
    std::vector<std::pair<Vec2, double>> sums(std::ranges::max(strata) + 1);
    for (std::size_t i = 0; i < points.size(); ++i)
        if (auto& [sum, count] = sums[strata[i]]; isFinite(points[i]))
            std::tie(sum, count) = std::pair{sum + points[i], count + 1};
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = points[i] - sums[strata[i]].first / sums[strata[i]].second;
}

Estimate slopeWithin(std::vector<Vec2> points, std::span<const Strata> traits, const Analysis& analysis) {
    // Several traits are taken out by alternating projections. A judgement: later rounds change little.
    const int rounds = traits.size() > 1 ? 8 : 1;
    for (int round = 0; round < rounds; ++round)
        for (const Strata& strata : traits) takeOutMeans(points, strata);
    std::vector<Vec2> byUnit(analysis.units.count);
    for (std::size_t i = 0; i < points.size(); ++i)
        if (isFinite(points[i]))
            byUnit[analysis.units.ofFrame[analysis.rows.samples[i].frame]] += points[i].x * points[i];
    const Vec2 all = std::accumulate(byUnit.begin(), byUnit.end(), Vec2{});
    // What is left of the densities may be only rounding.
    if (all.x < 1e-12 * square(analysis.law->densityRange().size()) * static_cast<double>(points.size())) return {};
    const std::vector<double> slopes = valuesOf(byUnit, [&](Vec2 unit) { return (all - unit).y / (all - unit).x; });
    return {all.y / all.x, slopes.size() > 1 ? jackknifeMargin(slopes) : missing};
}

} // namespace

Strata strataOf(std::vector<double> values, std::size_t most) {
    for (double& value : values) value = std::isnan(value) ? -std::numeric_limits<double>::max() : value;
    constexpr std::size_t samplesInAStratum = 100; // a judgement: smaller strata hold less range of density
    const EqualBins bins = EqualBins::of(values, std::clamp<std::size_t>(values.size() / samplesInAStratum, 2, most));
    Strata strata(values.size());
    std::ranges::transform(values, strata.begin(), [&](double value) { return bins.binOf(value); });
    return strata;
}

Estimate slopeHolding(const Analysis& analysis, std::span<const Strata> traits) {
    return traits.empty() ? analysis.law->slope() : slopeWithin(pointsOfSamples(analysis, false), traits, analysis);
}

double slopeOfTrueLawHolding(const Analysis& analysis, std::span<const Strata> traits) {
    return slopeWithin(pointsOfSamples(analysis, true), traits, analysis).value;
}

std::vector<HeldSlope> slopesHeldFixed(const Tracks& tracks, const Analysis& analysis, Progress& progress) {
    if (!analysis.law) return {};
    const std::vector<Sample>& samples = analysis.rows.samples;
    std::vector<HeldSlope> slopes{{"nothing", analysis.law->slope()}};
    std::vector<Strata> all;
    std::vector<std::string> allInWords;
    const auto hold = [&](const char* name, const char* inWords, std::vector<double> values) {
        if (std::ranges::all_of(values, [](double value) { return std::isnan(value); })) return;
        slopes.push_back({name, slopeHolding(analysis, {&all.emplace_back(strataOf(std::move(values))), 1}), inWords});
        allInWords.emplace_back(inWords);
    };
    hold("speed", "speed", valuesOf(samples, &Sample::speed));
    hold("edge", "distance to the herd's edge", edgeDistancesOf(tracks, samples, progress));
    hold("dog", "distance to the dog",
         valuesOf(samples, [&](const Sample& sample) { return dogDistanceOf(tracks, sample); }));
    slopes.push_back({"all", slopeHolding(analysis, all), joined(allInWords, " and ")});
    return slopes;
}

} // namespace drover
