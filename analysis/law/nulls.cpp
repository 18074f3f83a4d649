#include "analysis/law/nulls.h"

#include "analysis/law/bin_finder.h"
#include "analysis/law/least_squares.h"

namespace drover {

SampleAngles anglesFromOthers(const Measurements& rows) {
    SampleAngles angles;
    angles.reserve(rows.samples.size());
    for (const Sample& sample : rows.samples) {
        const Vec2 own = rows.pointing()[sample.row];
        const Vec2 others = rows.reference[sample.frame] - own;
        angles.push_back(unit({dot(others, own), cross(others, own)}, {missing, missing}));
    }
    return angles;
}

Estimate slopeBeyond(const Analysis& analysis, const SampleAngles& observed, const SampleAngles& null) {
    const EqualBins& bins = analysis.law->bins;
    const BinFinder binOf(bins);
    const auto slopesOf = [&](const SampleAngles& headings) {
        std::vector<AngleSums> whole(bins.tops.size());
        std::vector<std::vector<AngleSums>> byUnit(analysis.units.count, whole);
        for (std::size_t i = 0; i < headings.size(); ++i) {
            if (!isFinite(observed[i]) || (!null.empty() && !isFinite(null[i]))) continue;
            const Sample& sample = analysis.rows.samples[i];
            whole[binOf(sample.density)] += {1, headings[i]};
            byUnit[analysis.units.ofFrame[sample.frame]][binOf(sample.density)] += {1, headings[i]};
        }
        byUnit.emplace_back(whole.size()); // the last slope leaves nothing out
        return valuesOf(byUnit, [&](const std::vector<AngleSums>& unit) {
            std::vector<Vec2> points;
            for (std::size_t bin = 0; bin < whole.size(); ++bin)
                if (const AngleSums rest = whole[bin] - unit[bin]; rest.count >= analysis.options.fewestSamples)
                    points.push_back({bins.medians[bin], rest.spread(analysis.rows.estimator.isAxial())});
            const std::optional<LineFit> fit = fitLine(points);
            return fit ? fit->line.slope : missing;
        });
    };
    std::vector<double> slopes = slopesOf(observed);
    if (!null.empty()) std::ranges::transform(slopes, slopesOf(null), slopes.begin(), std::minus());
    const bool hasInterval = slopes.size() > 2 && momentsOf(slopes).count == slopes.size();
    return {slopes.back(), hasInterval ? jackknifeMargin(std::span(slopes).first(slopes.size() - 1)) : missing};
}

SampleAngles meansWithin(std::span<const SampleIndices> groups, const SampleAngles& angles) {
    SampleAngles means(angles.size(), {missing, missing});
    for (const SampleIndices& group : groups) {
        Vec2 sum;
        for (const std::uint32_t i : group) sum += angles[i];
        for (const std::uint32_t i : group) means[i] = sum / static_cast<double>(group.size());
    }
    return means;
}

std::vector<SampleIndices> samplesByFrame(std::span<const Sample> samples) {
    std::vector<SampleIndices> pictures;
    for (std::uint32_t i = 0; i < samples.size(); ++i) {
        if (i == 0 || samples[i].frame != samples[i - 1].frame) pictures.emplace_back();
        pictures.back().push_back(i);
    }
    return pictures;
}

double shareWithin(std::span<const SampleIndices> groups, const Analysis& analysis) {
    const BinFinder binOf(analysis.law->bins);
    const auto squaresOf = [](std::span<const double> values) {
        return values.size() > 1 ? square(momentsOf(values).sd) * static_cast<double>(values.size() - 1) : 0;
    };
    std::vector<double> densities;
    double within = 0;
    for (const SampleIndices& group : groups) {
        for (const std::uint32_t i : group)
            densities.push_back(analysis.law->bins.medians[binOf(analysis.rows.samples[i].density)]);
        within += squaresOf(std::span(densities).last(group.size()));
    }
    return within / squaresOf(densities);
}

} // namespace drover
