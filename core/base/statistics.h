#pragma once

#include "core/base/range.h"

#include <span>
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

/// Equal bins from `low` up. `shares` are of all the values, so they add up to less than 1 if some lie beyond.
struct Histogram {
    double low = 0;
    double width = 1;
    std::vector<double> shares;
};

/// Some 30 bins of a round width from 0, over all but the highest thousandth of `values`, which are not negative.
Histogram histogramOf(const std::vector<double>& values);

/// The largest of 1, 2 and 5 times a power of ten that is at most `value`, which is positive.
double roundNumberBelow(double value);
/// The smallest of them that is larger than `value`.
inline double roundNumberAbove(double value) {
    return roundNumberBelow(2.6 * roundNumberBelow(value));
}

} // namespace drover
