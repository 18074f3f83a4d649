#pragma once

#include "core/base/range.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace drover {

enum class ScaleKind : std::uint8_t { linear, log, logSigmoid };

/// Places a map's values between 0 and 1 on a colour bar. It changes the display only.
class ColourScale {
public:
    /// The log-sigmoid is 1 / (1 + exp(−k (ln value − ln m))). If not given, m is the median of `values`,
    /// and k is 2 over the standard deviation of their logarithms.
    ColourScale(ScaleKind kind, const std::vector<double>& values, std::optional<double> midpoint = {},
                std::optional<double> steepness = {}, std::optional<Range> range = {});

    /// The lowest value is at 0 and the highest at 1. On a logarithmic scale, zero counts as the lowest.
    double position(double value) const;
    /// Round values within the range, at least `gap` apart on the bar.
    std::vector<double> ticks(double gap) const;

    Range range() const { return range_; }
    double midpoint() const { return midpoint_; }
    double steepness() const { return steepness_; }

private:
    double transformed(double value) const;

    ScaleKind kind_;
    Range range_ = Range::none();
    double midpoint_ = 1;
    double steepness_ = 1;
};

} // namespace drover
