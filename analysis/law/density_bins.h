#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace drover {

/// Bins of equal count: the bin of rank r among n is r × bins / n, and equal values share the lowest rank.
struct EqualBins {
    std::vector<double> tops; ///< the largest value of each bin that is not empty
    std::vector<double> medians;
    double median = 0; ///< of all

    static EqualBins of(std::vector<double> values, std::size_t bins);
    /// For one of the values that the bins were made of.
    std::uint32_t binOf(double value) const {
        std::uint32_t bin = 0;
        for (auto left = static_cast<std::uint32_t>(tops.size()); left > 1; left -= left / 2)
            bin += left / 2 * static_cast<std::uint32_t>(tops[bin + left / 2 - 1] < value); // a branch would be a guess
        return bin;
    }
};

} // namespace drover
