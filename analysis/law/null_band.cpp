#include "analysis/law/null_band.h"

#include "analysis/law/courses.h"
#include "analysis/law/density_bins.h"
#include "analysis/law/least_squares.h"
#include "core/base/parallel.h"
#include "core/base/random.h"

namespace drover {
namespace {

constexpr std::size_t shifts = 199;

struct BinnedCourse {
    std::vector<Vec2> headings;
    std::vector<std::uint32_t> bins;
};

std::vector<Vec2> shiftedPoints(std::span<const BinnedCourse> courses, const EqualBins& bins, std::size_t shift,
                                const Analysis& analysis) {
    std::vector<AngleSums> sums(bins.tops.size());
    for (std::uint32_t c = 0; c < courses.size(); ++c) {
        const BinnedCourse& course = courses[c];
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
    std::vector<BinnedCourse> courses;
    std::vector<double> ranks;
    double withinAnimals = 0; // the sum of squares of the bins' ranks
    for (const Course& course : coursesOf(tracks, analysis.rows.samples)) {
        BinnedCourse& own = courses.emplace_back();
        for (const std::uint32_t i : course) {
            own.headings.push_back(analysis.rows.samples[i].heading);
            ranks.push_back(own.bins.emplace_back(bins.binOf(analysis.rows.samples[i].density)));
        }
        if (course.size() > 1)
            withinAnimals +=
                square(momentsOf(std::span(ranks).last(course.size())).sd) * static_cast<double>(course.size() - 1);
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
    NullBand band{.slopes = middleOf(slopes),
                  .isBlind = withinAnimals < 0.05 * square(momentsOf(ranks).sd) * static_cast<double>(ranks.size())};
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
