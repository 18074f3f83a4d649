#pragma once

#include "analysis/import/tables/clock_evidence.h"
#include "analysis/import/tables/import_settings.h"
#include "analysis/import/tables/stamp.h"

#include <array>
#include <optional>
#include <set>

namespace drover {

/// What the files that are read together show of their clocks.
struct SharedClocks {
    ClockEvidence all;
    bool isWhole = false; ///< every file has been seen; until then, each guesses what it cannot settle alone
    std::set<DateOrder> guessedOrders;

    /// Whether some guess was wrong, or cannot be settled.
    bool needsASecondReading() const;
};

/// Turns the stamps of one table into seconds. It is shown them all first, to settle what one alone cannot.
class Calendar {
public:
    explicit Calendar(const ImportSettings& settings)
        : order_(settings.dateOrder), shortClock_(settings.clock), place_(trimmed(settings.zone)),
          shared_(settings.clocks) {}

    void study(const Stamp& stamp);
    /// Throws NeedsSettings if the stamps could be read in two ways that differ.
    void settle();
    /// Since 1970, or since midnight if there is no date. NaN for a time that cannot be, such as 25:00 on a date.
    double seconds(const Stamp& stamp) const;
    bool hasDates() const { return dated_; }
    /// Times of day without a date were taken to run on past midnight.
    bool crossesMidnight() const { return !dated_ && beforeDawn_ && afterDusk_ && !byDay_; }

private:
    double secondsOfDay(const Stamp& stamp) const;

    DateOrder order_;
    ShortClock shortClock_;
    std::string place_;
    std::shared_ptr<SharedClocks> shared_;
    ClockEvidence own_;
    std::map<std::string, double> offsets_; ///< of the zones whose names have several meanings
    bool dated_ = false;
    bool bareShortClock_ = false;
    bool clockHasFractions_ = false;
    bool beforeDawn_ = false;
    bool byDay_ = false;
    bool afterDusk_ = false;
};

} // namespace drover
