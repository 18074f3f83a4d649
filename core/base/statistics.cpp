#include "core/base/statistics.h"

#include <cmath>

namespace drover {

double quantile(std::vector<double> values, double fraction) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty()) return missing;
    const double rank = fraction * static_cast<double>(values.size() - 1);
    const auto lower = values.begin() + static_cast<std::ptrdiff_t>(rank);
    std::nth_element(values.begin(), lower, values.end());
    const double share = rank - std::floor(rank);
    if (share == 0) return *lower;
    return *lower + share * (*std::min_element(lower + 1, values.end()) - *lower);
}

double lowerMedian(std::vector<double> values) {
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>((values.size() - 1) / 2);
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

Summary summarise(std::span<const double> values) {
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
    summary.median = median({values.begin(), values.end()});
    return summary;
}

Histogram histogramOf(const std::vector<double>& values) {
    if (values.empty()) return {};
    const double top = quantile(values, 0.999);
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

} // namespace drover
