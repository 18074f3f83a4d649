#pragma once

#include "analysis/import/tables/import_settings.h"
#include "analysis/import/tables/stamp.h"

#include <array>
#include <optional>

namespace drover {

/// Turns the stamps of one table into seconds. It is shown them all first, to settle what one alone cannot.
class Calendar {
public:
    explicit Calendar(const ImportSettings& settings) : order_(settings.dateOrder), shortClock_(settings.clock) {}

    void study(const Stamp& stamp);
    /// Throws NeedsSettings if the stamps could be read in two ways that differ.
    void settle();
    /// Since 1970, or since midnight if there is no date. NaN for a time that cannot be, such as 25:00 on a date.
    double seconds(const Stamp& stamp) const;
    /// Times of day without a date were taken to run on past midnight.
    bool crossesMidnight() const { return !dated_ && beforeDawn_ && afterDusk_ && !byDay_; }

private:
    double secondsOfDay(const Stamp& stamp) const;

    DateOrder order_;
    ShortClock shortClock_;
    std::optional<std::array<int, 3>> firstDate_;
    bool severalDates_ = false; ///< among those whose order is in doubt
    std::size_t dayFirstProofs_ = 0;
    std::size_t monthFirstProofs_ = 0;
    bool dated_ = false;
    bool bareShortClock_ = false;
    bool clockHasFractions_ = false;
    bool beforeDawn_ = false;
    bool byDay_ = false;
    bool afterDusk_ = false;
};

} // namespace drover
