#include "core/base/statistics.h"

#include "core/base/text.h"

#include <boost/math/distributions/students_t.hpp>
#include <hwy/contrib/sort/vqsort.h>

#include <cmath>

namespace drover {

double detail::quantileAmong(std::vector<double>& kept, std::size_t below, std::size_t count, double fraction) {
    const double rank = fraction * (static_cast<double>(count) - 1);
    if (kept.empty() || rank < static_cast<double>(below) || rank > static_cast<double>(below + kept.size() - 1))
        return missing;
    const auto lower = kept.begin() + static_cast<std::ptrdiff_t>(static_cast<std::size_t>(rank) - below);
    std::nth_element(kept.begin(), lower, kept.end());
    const double share = rank - std::floor(rank);
    return share == 0 ? *lower : *lower + share * (*std::min_element(lower + 1, kept.end()) - *lower);
}

double quantile(std::span<const double> values, double fraction) {
    return quantile(values, std::identity(), fraction);
}

double lowerMedian(std::vector<double> values) {
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>((values.size() - 1) / 2);
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

Summary momentsOf(std::span<const double> values) {
    Summary summary;
    double sum = 0;
    for (const double value : values) {
        if (std::isnan(value)) continue;
        sum += value;
        ++summary.count;
    }
    if (summary.count == 0) return summary;
    summary.mean = sum / static_cast<double>(summary.count);
    double squares = 0;
    for (const double value : values)
        if (!std::isnan(value)) squares += (value - summary.mean) * (value - summary.mean);
    if (summary.count > 1) summary.sd = std::sqrt(squares / static_cast<double>(summary.count - 1));
    return summary;
}

Summary summarise(std::span<const double> values) {
    Summary summary = momentsOf(values);
    summary.median = median(values);
    return summary;
}

std::string Estimate::text(int digits) const {
    if (std::isnan(margin)) return rounded(value, digits);
    return rounded(value, digits) + " (" + rounded(value - margin, digits) + " to " + rounded(value + margin, digits) +
           ")";
}

Estimate estimateOf(std::span<const double> values) {
    const Summary summary = momentsOf(values);
    return {summary.mean, summary.count > 1 ? studentT95(summary.count - 1) * summary.sd /
                                                  std::sqrt(static_cast<double>(summary.count))
                                            : missing};
}

double studentT95(std::size_t degreesOfFreedom) {
    return boost::math::quantile(boost::math::students_t(static_cast<double>(degreesOfFreedom)), 0.975);
}

void sortValues(std::span<double> values) {
    thread_local const hwy::Sorter sorter;
    sorter(values.data(), values.size(), hwy::SortAscending());
}

Histogram histogramOf(std::span<const double> values, double top) {
    if (values.empty()) return {};

    Histogram histogram{.width = top > 1e-300 ? roundNumberBelow(top / 22) : 1};
    histogram.shares.resize(static_cast<std::size_t>(top / histogram.width) + 1);
    for (const double value : values)
        if (const double bin = value / histogram.width; bin < static_cast<double>(histogram.shares.size()))
            ++histogram.shares[static_cast<std::size_t>(bin)];
    for (double& share : histogram.shares) share /= static_cast<double>(values.size());
    return histogram;
}

double roundNumberBelow(double value) {
    const double exponent = std::floor(std::log10(value * (1 + 1e-9)));
    const double power = std::pow(10.0, std::abs(exponent));
    // Dividing by a whole power of ten gives 0.2, where multiplying by 0.1 gives 0.2000…01.
    const auto scaled = [&](double digit) { return exponent < 0 ? digit / power : digit * power; };
    for (const double digit : {5.0, 2.0})
        if (scaled(digit) <= value * (1 + 1e-9)) return scaled(digit);
    return scaled(1);
}

Estimate pairedDifference(std::vector<double> a, std::span<const double> b) {
    std::ranges::transform(a, b, a.begin(), std::minus());
    return estimateOf(a);
}

} // namespace drover
