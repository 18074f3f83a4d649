#pragma once

#include "analysis/law/density_bins.h"

#include <algorithm>
#include <array>
#include <bit>

namespace drover {

/// EqualBins::binOf for millions of values: a table by the leading bits of a value all but gives its bin.
class BinFinder {
public:
    /// `bins` must outlive this.
    explicit BinFinder(const EqualBins& bins) : tops_(bins.tops) {
        if (tops_.size() < 2) return;
        least_ = bitsOf(tops_.front());
        span_ = bitsOf(tops_[tops_.size() - 2]) - least_;
        while (span_ >> shift_ >= firstBins_.size()) ++shift_;
        for (std::uint64_t place = 1; place <= span_ >> shift_; ++place)
            firstBins_[place] =
                static_cast<std::uint16_t>(bins.binOf(std::bit_cast<double>(least_ + (place << shift_))));
    }

    std::uint32_t operator()(double value) const {
        std::uint32_t bin = firstBins_[(std::clamp(bitsOf(value), least_, least_ + span_) - least_) >> shift_];
        while (bin + 1 < tops_.size() && tops_[bin] < value) ++bin;
        return bin;
    }

private:
    /// These rise with a positive value.
    static std::uint64_t bitsOf(double value) { return value > 0 ? std::bit_cast<std::uint64_t>(value) : 0; }

    std::span<const double> tops_;
    std::uint64_t least_ = 0;
    std::uint64_t span_ = 0;
    unsigned shift_ = 0;
    std::array<std::uint16_t, 1024> firstBins_{};
};

} // namespace drover
