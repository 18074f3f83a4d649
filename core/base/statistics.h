#pragma once

#include "core/base/range.h"

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace drover {

/// Linear between the order statistics (type 7). Leaves out NaN; `missing` if nothing remains.
double quantile(std::vector<double> values, double fraction);
inline double median(std::vector<double> values) {
    return quantile(std::move(values), 0.5);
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

} // namespace drover
