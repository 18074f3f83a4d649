#include "analysis/compare/auc.h"

#include "core/base/statistics.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <numeric>
#include <set>

namespace drover {
namespace {

constexpr double bonferroniAlpha = 0.05 / 3; // the judge takes the best of three
constexpr double bonferroniZ = 2.394;        // the normal quantile of 1 − 0.05 / 6
constexpr std::size_t tellingMeasures = 5;
// Each run of a herd keeps a level of its own, which nothing within that run reveals. Between seeds of the built-in
// models it comes to about this many of a measure's standard deviations.
constexpr double betweenRunSd = 0.75;

/// Newcombe 2006, Statistics in Medicine 25, 559, method 5. Unlike a jackknife's, it is not empty at an AUC of 1.
Range scoreInterval(double value, std::array<double, 2> counts) {
    const auto isAllowed = [&](double truth) {
        const double pairs = std::midpoint(counts[0], counts[1]) - 1;
        const double variance = truth * (1 - truth) * (1 + pairs * ((1 - truth) / (2 - truth) + truth / (1 + truth))) /
                                (counts[0] * counts[1]);
        return square(value - truth) <= square(bonferroniZ) * variance;
    };
    Range interval{value, value};
    for (int step = 0; step <= 1000; ++step)
        if (isAllowed(step / 1000.0)) interval.include(step / 1000.0);
    return interval;
}

/// One feature in both sets.
struct Contrast {
    double weight = 0; ///< how well it tells them apart alone
    std::array<double, 2> independent{};
    std::array<Summary, 2> moments;
    double trials = 1; ///< of the set that has fewer

    /// An AUC that this feature reaches with confidence, though it is the best of many, if it is normal in both sets.
    double aucLowerLimit() const {
        if (std::min(independent[0], independent[1]) < 2) return 0;
        const auto errorOf = [&](std::size_t side) { return square(moments[side].sd) / independent[side]; };
        const double error = errorOf(0) + errorOf(1);
        const double gap = std::abs(moments[0].mean - moments[1].mean);
        if (!(error > 1e-12 * square(moments[0].mean))) return 0; // it is constant, but for rounding
        const boost::math::students_t welch(
            square(error) / (square(errorOf(0)) / (independent[0] - 1) + square(errorOf(1)) / (independent[1] - 1)));
        const double spread = std::hypot(moments[0].sd, moments[1].sd);
        const double sure = gap - quantile(complement(welch, bonferroniAlpha / (2 * featureCount))) * std::sqrt(error) -
                            betweenRunSd * spread / std::sqrt(2 * trials);
        return sure > 0 ? std::erfc(-sure / spread / std::numbers::sqrt2) / 2 : 0;
    }
};

std::vector<Contrast> contrastsOf(const WindowSets& sets) {
    std::array<double, 2> trials{};
    for (const std::size_t side : {0, 1}) {
        const std::vector<double> all = valuesOf(sets[side], &Window::trial);
        trials[side] = static_cast<double>(std::set(all.begin(), all.end()).size());
    }
    std::vector<Contrast> contrasts;
    for (std::size_t f = 0; f < featureCount; ++f) {
        const std::array values{featureOf(sets[0], f), featureOf(sets[1], f)};
        Contrast contrast{std::abs(mannWhitneyAuc(values[0], values[1]) - 0.5)};
        if (std::isnan(contrast.weight)) continue;
        contrast.trials = std::min(trials[0], trials[1]);
        for (const std::size_t side : {0, 1}) {
            contrast.independent[side] = std::max(trials[side], independentValuesIn(values[side]));
            contrast.moments[side] = momentsOf(values[side]);
        }
        contrasts.push_back(contrast);
    }
    std::ranges::stable_sort(contrasts, std::greater(), &Contrast::weight);
    return contrasts;
}

/// However short they are, two runs of one herd do not differ by a factor of two in spacing or speed. This is the AUC
/// of those measures that is left when so much is allowed for.
double aucBeyondDoubt(const WindowSets& sets) {
    double most = 0;
    for (const char* name : {"median_spacing", "speed"})
        for (const std::size_t lower : {0, 1})
            most = std::fmax(most, mannWhitneyAuc(valuesOf(featureOf(sets[lower], featureNamed(name)),
                                                           [](double value) { return 2 * value; }),
                                                  featureOf(sets[1 - lower], featureNamed(name))));
    return most > 0.75 ? most : 0;
}

} // namespace

double mannWhitneyAuc(std::vector<double> lower, std::span<const double> higher) {
    std::erase_if(lower, [](double value) { return std::isnan(value); });
    std::ranges::sort(lower);
    return momentsOf(valuesOf(higher,
                              [&](double value) {
                                  const auto equal = std::ranges::equal_range(lower, value);
                                  return std::isnan(value) ? missing
                                                           : (static_cast<double>(equal.begin() - lower.begin()) +
                                                              static_cast<double>(equal.size()) / 2) /
                                                                 static_cast<double>(lower.size());
                              }))
        .mean;
}

std::vector<double> featureOf(std::span<const Window> windows, std::size_t feature) {
    return valuesOf(windows, [feature](const Window& one) {
        return std::isfinite(one.features[feature]) ? one.features[feature] : missing;
    });
}

double independentValuesIn(std::span<const double> series) {
    // Ranks, as a few wild values would hide how slowly the rest change.
    std::vector<double> ranks;
    std::ranges::copy_if(series, std::back_inserter(ranks), [](double value) { return !std::isnan(value); });
    std::vector<double> sorted = ranks;
    std::ranges::sort(sorted);
    const auto count = static_cast<double>(ranks.size());
    for (double& rank : ranks) {
        const auto equal = std::ranges::equal_range(sorted, rank);
        rank = static_cast<double>(equal.begin() - sorted.begin()) + (static_cast<double>(equal.size()) - count) / 2;
    }
    const auto covarianceAt = [&](std::ptrdiff_t lag) {
        return std::inner_product(ranks.begin() + lag, ranks.end(), ranks.begin(), 0.0);
    };
    const double variance = covarianceAt(0);
    double time = 1;
    for (std::ptrdiff_t lag = 1; lag < std::ssize(ranks) && variance > 0; ++lag) {
        const double correlation = covarianceAt(lag) / variance;
        if (correlation <= 0) break;
        time += 2 * correlation;
    }
    return std::max(1.0, count / time - 5);
}

Auc withInterval(double value, double jackknifeMargin, const WindowSets& judged) {
    const std::vector<Contrast> contrasts = contrastsOf(judged);
    if (contrasts.empty()) return {};
    // The forest leans on the measures that tell the sets apart best, and the slowest of them may be all that it sees.
    const auto telling = std::span(contrasts).first(std::min(tellingMeasures, contrasts.size()));
    std::array<double, 2> counts{};
    for (const std::size_t side : {0, 1})
        counts[side] =
            std::ranges::min(valuesOf(telling, [side](const Contrast& one) { return one.independent[side]; }));

    Auc auc{value, scoreInterval(value, counts), std::min(counts[0], counts[1])};
    auc.interval.include(std::fmax(0, value - jackknifeMargin));
    auc.interval.include(std::fmin(1, value + jackknifeMargin));
    // No classifier need do worse than a single measure, which may be a quick one or differ by far more than it varies.
    for (const Contrast& one : contrasts) auc.interval.low = std::max(auc.interval.low, one.aucLowerLimit());
    auc.interval.low = std::max(auc.interval.low, aucBeyondDoubt(judged));
    auc.value = std::max(auc.value, auc.interval.low);
    auc.interval.high = std::max(auc.interval.high, auc.value);
    return auc;
}

} // namespace drover
