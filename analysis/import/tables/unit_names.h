#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <string_view>

namespace drover {

inline constexpr double secondsInADay = 86'400;

/// From degrees and minutes run together, as in 4807.038.
inline double fromDegreesAndMinutes(double value) {
    return std::trunc(value / 100) + std::fmod(value, 100) / 60;
}

/// Metres in one "cm", "feet" and so on; none for pixels and for anything unknown.
std::optional<double> metresIn(std::string_view unit);
/// Seconds in one "ms", "min" and so on.
std::optional<double> secondsIn(std::string_view unit);
/// The name that Drover keeps for a length unit that it cannot convert: "px" for any spelling of pixels.
std::string unconvertedUnit(std::string_view unit);

} // namespace drover
