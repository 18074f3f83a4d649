#include "analysis/law/held_fixed.h"

#include "analysis/law/density_bins.h"
#include "analysis/measure/places.h"
#include "core/base/parallel.h"

namespace drover {
namespace {

constexpr std::size_t binsInAStratum = 8;

struct Covariate {
    std::string name;
    std::vector<double> values; ///< by sample; NaN where there is none
    std::size_t strataAmongAll;
};

std::vector<Covariate> covariatesOf(const Tracks& tracks, const Analysis& analysis, Progress& progress) {
    const std::vector<Sample>& samples = analysis.rows.samples;
    std::vector<Covariate> all{
        {"speed", valuesOf(samples, &Sample::speed), 6},
        {"edge", edgeDistancesOf(tracks, samples, progress), 3},
        {"dog", valuesOf(samples, [&](const Sample& sample) { return dogDistanceOf(tracks, sample); }), 3}};
    std::erase_if(all, [](const Covariate& one) {
        return std::ranges::all_of(one.values, [](double value) { return std::isnan(value); });
    });
    return all;
}

/// Divides each stratum further. Samples that lack the value stay together.
void divide(std::vector<std::size_t>& strata, std::vector<double> values, std::size_t parts) {
    for (double& value : values) value = std::isnan(value) ? -1 : value;
    const EqualBins bins = EqualBins::of(values, parts);
    for (std::size_t i = 0; i < strata.size(); ++i) strata[i] = strata[i] * parts + bins.binOf(values[i]);
}

double commonSlope(std::span<const AngleSums> sums, std::span<const EqualBins> bins, const Analysis& analysis) {
    const double fewest = analysis.options.fewestSamples;
    Vec2 products;
    for (std::size_t stratum = 0; stratum < bins.size(); ++stratum) {
        std::vector<FitPoint> points;
        Vec2 total;
        double weight = 0;
        for (std::size_t bin = 0; bin < bins[stratum].medians.size(); ++bin) {
            const AngleSums& cell = sums[stratum * binsInAStratum + bin];
            if (cell.count < fewest) continue;
            points.push_back({bins[stratum].medians[bin], cell.spread(analysis.rows.estimator.isAxial()), cell.count});
            total += cell.count * Vec2{points.back().density, points.back().spread};
            weight += cell.count;
        }
        for (const FitPoint& point : points) {
            const Vec2 offset = Vec2{point.density, point.spread} - total / weight;
            if (points.size() > 1) products += point.samples * offset.x * offset;
        }
    }
    return products.y / products.x;
}

Estimate slopeWithin(std::span<const std::size_t> strata, const Analysis& analysis) {
    const std::vector<Sample>& samples = analysis.rows.samples;
    std::vector<std::vector<double>> densities(std::ranges::max(strata) + 1);
    for (std::size_t i = 0; i < samples.size(); ++i) densities[strata[i]].push_back(samples[i].density);
    std::vector<EqualBins> bins;
    bins.reserve(densities.size());
    for (std::vector<double>& values : densities) bins.push_back(EqualBins::of(std::move(values), binsInAStratum));
    std::vector<AngleSums> whole(bins.size() * binsInAStratum);
    std::vector<std::vector<AngleSums>> byUnit(analysis.units.count, whole);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const std::size_t cell = strata[i] * binsInAStratum + bins[strata[i]].binOf(samples[i].density);
        const AngleSums one = samples[i].sums();
        whole[cell] += one;
        byUnit[analysis.units.ofFrame[samples[i].frame]][cell] += one;
    }
    const std::vector<double> slopes = valuesOf(byUnit, [&](std::vector<AngleSums> rest) {
        std::ranges::transform(whole, rest, rest.begin(), std::minus());
        return commonSlope(rest, bins, analysis);
    });
    return {commonSlope(whole, bins, analysis), slopes.size() > 1 ? jackknifeMargin(slopes) : missing};
}

} // namespace

Estimate slopeAmongAlike(const Analysis& analysis, const std::vector<std::vector<double>>& traits, std::size_t parts) {
    std::vector<std::size_t> strata(analysis.rows.samples.size());
    for (const std::vector<double>& values : traits) divide(strata, values, parts);
    return slopeWithin(strata, analysis);
}

std::vector<HeldSlope> slopesHeldFixed(const Tracks& tracks, const Analysis& analysis, Progress& progress) {
    if (!analysis.law) return {};
    const std::vector<Covariate> covariates = covariatesOf(tracks, analysis, progress);
    std::vector<HeldSlope> slopes(covariates.size() + 2);
    parallelFor(slopes.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t s = begin; s < end; ++s) {
            std::vector<std::size_t> strata(analysis.rows.samples.size());
            const bool all = s + 1 == slopes.size();
            slopes[s].held = all ? "all" : "nothing";
            for (std::size_t c = 0; c < covariates.size(); ++c) {
                if (all || c + 1 == s) divide(strata, covariates[c].values, all ? covariates[c].strataAmongAll : 10);
                if (c + 1 == s) slopes[s].held = covariates[c].name;
            }
            slopes[s].slope = slopeWithin(strata, analysis);
        }
    });
    return slopes;
}

} // namespace drover
