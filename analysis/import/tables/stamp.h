#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace drover {

/// A date, a time of day or both, as written.
struct Stamp {
    /// The three numbers of the date in the order written; with a month's name, as year, month, day.
    std::optional<std::array<int, 3>> date;
    bool yearFirst = false;
    bool dotted = false; ///< 10.09.2015, which puts the day first

    std::optional<std::array<double, 3>> clock; ///< the third is 0 if only two are written
    bool twoPartClock = false;
    std::optional<bool> afternoon;
    double zoneSeconds = 0; ///< ahead of UTC
    std::string zone;       ///< its name, if it has one in place of an offset
};

/// None if `text` is not written as a date or a time.
std::optional<Stamp> parseStamp(std::string_view text);

} // namespace drover
