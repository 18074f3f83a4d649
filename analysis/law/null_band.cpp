#include "analysis/law/null_band.h"

#include "analysis/law/density_bins.h"
#include "analysis/law/least_squares.h"
#include "core/base/parallel.h"
#include "core/base/random.h"

#include <map>

namespace drover {
namespace {

constexpr std::size_t shifts = 199;

struct Course {
    std::vector<Vec2> headings;
    std::vector<std::uint32_t> bins;
};

std::vector<Vec2> shiftedPoints(std::span<const Course> courses, const EqualBins& bins, std::size_t shift,
                                const Analysis& analysis) {
    std::vector<AngleSums> sums(bins.tops.size());
    for (std::uint32_t c = 0; c < courses.size(); ++c) {
        const Course& course = courses[c];
        const std::size_t count = course.bins.size();
        auto from = static_cast<std::size_t>(Random(1, shift, c, Purpose::analysis).uniform(0.1, 0.9) *
                                             static_cast<double>(count));
        for (const std::uint32_t bin : course.bins) {
            ++sums[bin].count;
            sums[bin].unitVectors += course.headings[from];
            from = from + 1 < count ? from + 1 : 0;
        }
    }
    std::vector<Vec2> points;
    for (std::size_t bin = 0; bin < sums.size(); ++bin)
        if (sums[bin].count >= analysis.options.fewestSamples)
            points.push_back({bins.medians[bin], sums[bin].spread(analysis.rows.estimator.isAxial())});
    return points;
}

} // namespace

std::optional<NullBand> nullBandOf(const Tracks& tracks, const Analysis& analysis, Progress& progress) {
    if (!analysis.law || !tracks.hasIdentities) return std::nullopt;
    const EqualBins& bins = analysis.law->bins;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> numbers;
    std::vector<Course> courses;
    for (const Sample& sample : analysis.rows.samples) {
        if (tracks.animals[tracks.animal[sample.row]].id.empty()) continue;
        const std::size_t number =
            numbers.try_emplace({tracks.frames[sample.frame].clip, tracks.animal[sample.row]}, numbers.size())
                .first->second;
        courses.resize(numbers.size());
        courses[number].headings.push_back(sample.heading);
        courses[number].bins.push_back(bins.binOf(sample.density));
    }
    if (courses.empty()) return std::nullopt;
    std::vector<std::vector<Vec2>> tries(shifts);
    std::vector<double> slopes(shifts);
    parallelFor(shifts, 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t shift = begin; shift < end; ++shift) {
            progress.check();
            tries[shift] = shiftedPoints(courses, bins, shift, analysis);
            slopes[shift] = fitLine(tries[shift]).value_or(LineFit()).line.slope;
        }
    });
    const auto middleOf = [](const std::vector<double>& values) {
        return Range{quantile(values, 0.025), quantile(values, 0.975)};
    };
    NullBand band{.slopes = middleOf(slopes)};
    for (std::size_t bin = 0; bin < tries[0].size(); ++bin) {
        band.densities.push_back(tries[0][bin].x);
        band.spreads.push_back(
            middleOf(valuesOf(tries, [bin](const std::vector<Vec2>& points) { return points[bin].y; })));
    }
    const double centre = summarise(slopes).mean;
    const auto asFar = std::ranges::count_if(
        slopes, [&](double slope) { return std::abs(slope - centre) >= std::abs(analysis.law->line.slope - centre); });
    band.p = static_cast<double>(asFar + 1) / (shifts + 1);
    return band;
}

} // namespace drover
