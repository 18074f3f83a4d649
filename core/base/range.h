#pragma once

#include <algorithm>
#include <limits>

namespace drover {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
/// A value that was not observed or cannot be computed. Written as an empty cell or as null, never as a number.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();

/// A closed interval; by default, every number.
struct Range {
    double low = -infinity;
    double high = infinity;

    /// Holds nothing until `include` is called.
    static constexpr Range none() { return {infinity, -infinity}; }

    /// False for NaN.
    bool contains(double value) const { return value >= low && value <= high; }
    bool empty() const { return !(low <= high); }
    double clamp(double value) const { return std::clamp(value, low, high); }
    double size() const { return high - low; }
    double middle() const { return (low + high) / 2; }
    /// Ignores NaN.
    void include(double value) { *this = {std::min(low, value), std::max(high, value)}; }
    bool operator==(const Range&) const = default;
};

} // namespace drover
