#pragma once

#include "core/base/range.h"

#include <cmath>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace drover {

/// Linear between the order statistics (type 7). Leaves out NaN; `missing` if nothing remains.
template <class Items, class Of>
double quantile(const Items& items, const Of& of, double fraction);

double quantile(std::span<const double> values, double fraction);
inline double median(std::span<const double> values) {
    return quantile(values, 0.5);
}

/// The lower of the middle two, so always one of the values, of which there must be some.
double lowerMedian(std::vector<double> values);

struct Summary {
    std::size_t count = 0;
    double mean = missing;
    double sd = missing; ///< with n − 1
    double median = missing;
};

/// Leaves out NaN.
Summary summarise(std::span<const double> values);
/// The same without the median, which is most of the work.
Summary momentsOf(std::span<const double> values);

/// A value with half the width of its 95 % interval.
struct Estimate {
    double value = missing;
    double margin = missing;

    Range interval() const { return {value - margin, value + margin}; }
    /// "0.31 (0.28 to 0.34)".
    std::string text(int digits = 3) const;
};

/// The mean of independent values, with Student's interval.
Estimate estimateOf(std::span<const double> values);
/// That of `a` less `b`, pair by pair.
Estimate pairedDifference(std::vector<double> a, std::span<const double> b);
/// The quantile of Student's t for a two-sided 95 % interval.
double studentT95(std::size_t degreesOfFreedom);

/// Rising. There must be no NaN.
void sortValues(std::span<double> values);

/// `of(item)` for each of `items`; `of` may be a member.
template <class Items, class Of>
std::vector<double> valuesOf(const Items& items, const Of& of) {
    std::vector<double> values;
    values.reserve(std::size(items));
    for (const auto& item : items) values.push_back(std::invoke(of, item));
    return values;
}

/// Equal bins from `low` up. `shares` are of all the values, so they add up to less than 1 if some lie beyond.
struct Histogram {
    double low = 0;
    double width = 1;
    std::vector<double> shares;
};

/// Some 30 bins of a round width, from 0 to `top`. The values are not negative.
Histogram histogramOf(std::span<const double> values, double top);

/// The largest of 1, 2 and 5 times a power of ten that is at most `value`, which is positive.
double roundNumberBelow(double value);
/// The smallest of them that is larger than `value`.
inline double roundNumberAbove(double value) {
    return roundNumberBelow(2.6 * roundNumberBelow(value));
}

namespace detail {

/// The quantile of `count` values, of which `below` lie under those that are `kept`; NaN if it is not among these.
double quantileAmong(std::vector<double>& kept, std::size_t below, std::size_t count, double fraction);

} // namespace detail

template <class Items, class Of>
double quantile(const Items& items, const Of& of, double fraction) {
    // A sample brackets the quantile of very many, so that only the few in the bracket need be copied.
    constexpr std::size_t sampled = 10'007;
    Range bracket;
    if (std::size(items) > 20 * sampled) {
        std::vector<double> sample(sampled);
        for (std::size_t i = 0; i < sampled; ++i)
            sample[i] = std::invoke(of, items[i * 2'654'435'761U % std::size(items)]);
        if (fraction > 0.02) bracket.low = quantile(sample, fraction - 0.02);
        if (fraction < 0.98) bracket.high = quantile(sample, fraction + 0.02);
    }
    for (;; bracket = {}) {
        std::vector<double> kept;
        std::size_t below = 0;
        std::size_t above = 0;
        for (const auto& item : items) {
            const double value = std::invoke(of, item);
            below += static_cast<std::size_t>(value < bracket.low);
            const std::size_t outside =
                static_cast<std::size_t>(!(value >= bracket.low)) + static_cast<std::size_t>(value > bracket.high);
            above += static_cast<std::size_t>(value > bracket.high);
            if (outside == 0) kept.push_back(value);
        }
        const double found = detail::quantileAmong(kept, below, below + kept.size() + above, fraction);
        if (!std::isnan(found) || bracket == Range()) return found;
    }
}

} // namespace drover
