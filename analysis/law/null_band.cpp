#include "analysis/law/null_band.h"

#include "analysis/law/density_bins.h"
#include "analysis/law/least_squares.h"
#include "analysis/law/nulls.h"
#include "core/base/parallel.h"
#include "core/base/random.h"

#include <utility>

namespace drover {
namespace {

/// With the data they make 200, so p moves in steps of 0.005, and 0.05 is one of them.
constexpr std::size_t shifts = 199;
/// As shares of a course. A shift near either end would leave the angles correlated with their own densities. A
/// judgement: a narrower range would make the shifts more alike.
constexpr double leastShiftShare = 0.1;
constexpr double mostShiftShare = 0.9;

struct BinnedCourse {
    std::vector<Vec2> headings;
    std::vector<std::uint32_t> bins;
};

std::vector<Vec2> shiftedPoints(std::span<const BinnedCourse> courses, const EqualBins& bins, std::size_t shift,
                                bool shuffles, const Analysis& analysis) {
    std::vector<AngleSums> sums(bins.tops.size());
    for (std::uint32_t c = 0; c < courses.size(); ++c) {
        Random random(1, shift, c, Purpose::analysis);
        const BinnedCourse& course = courses[c];
        const std::size_t count = course.bins.size();
        auto from =
            static_cast<std::size_t>(random.uniform(leastShiftShare, mostShiftShare) * static_cast<double>(count));
        std::vector<Vec2> shuffled;
        if (shuffles) {
            shuffled = course.headings;
            std::ranges::rotate(shuffled, shuffled.begin() + static_cast<std::ptrdiff_t>(std::exchange(from, 0)));
            for (std::size_t left = count; left > 1; --left)
                std::swap(shuffled[left - 1], shuffled[random.below(left)]);
        }
        const std::vector<Vec2>& permuted = shuffles ? shuffled : course.headings;
        for (const std::uint32_t bin : course.bins) {
            ++sums[bin].count;
            sums[bin].unitVectors += permuted[from];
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

NullBand nullBandOf(const Tracks& tracks, const Analysis& analysis, Progress& progress) {
    const EqualBins& bins = analysis.law->bins;
    std::vector<SampleIndices> groups = coursesOf(tracks, analysis.rows.samples);
    const bool ofPictures = groups.empty() || analysis.rows.ofBodies();
    if (ofPictures) groups = samplesByFrame(analysis.rows.samples);
    std::vector<BinnedCourse> courses;
    for (const SampleIndices& group : groups) {
        BinnedCourse& own = courses.emplace_back();
        for (const std::uint32_t i : group) {
            own.headings.push_back(analysis.rows.samples[i].heading);
            own.bins.push_back(bins.binOf(analysis.rows.samples[i].density));
        }
    }
    std::vector<std::vector<Vec2>> replicates(shifts);
    std::vector<double> slopes(shifts);
    parallelFor(shifts, 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t shift = begin; shift < end; ++shift) {
            progress.check();
            replicates[shift] = shiftedPoints(courses, bins, shift, ofPictures, analysis);
            slopes[shift] = fitLine(replicates[shift]).value_or(LineFit()).line.slope;
        }
    });
    const auto middleOf = [](const std::vector<double>& values) {
        return Range{quantile(values, 0.025), quantile(values, 0.975)};
    };
    const double centre = momentsOf(slopes).mean;
    NullBand band{.ofPictures = ofPictures,
                  .slopes = middleOf(slopes),
                  .centre = centre,
                  .lacksPower = !(shareWithin(groups, analysis) >= leastShareWithin)};
    for (std::size_t bin = 0; bin < replicates[0].size(); ++bin) {
        band.densities.push_back(replicates[0][bin].x);
        band.spreads.push_back(
            middleOf(valuesOf(replicates, [bin](const std::vector<Vec2>& points) { return points[bin].y; })));
    }
    const auto asFar = std::ranges::count_if(
        slopes, [&](double slope) { return std::abs(slope - centre) >= std::abs(analysis.law->line.slope - centre); });
    band.p = static_cast<double>(asFar + 1) / (shifts + 1);
    return band;
}

} // namespace drover
