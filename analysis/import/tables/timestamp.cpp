#include "analysis/import/tables/timestamp.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>

namespace drover {

namespace {

constexpr double secondsInADay = 86'400;

/// Reads the lower-case text of one stamp from left to right.
class StampScanner {
public:
    explicit StampScanner(std::string_view text) : text_(lowered(text)), rest_(text_) {}

    std::optional<Stamp> scan() {
        skipWeekday();
        const std::string_view start = rest_;
        if (!readDate()) rest_ = start;
        const int days = rest_.find(" day") == digitsAhead() ? takeNumber(5) : -1; // as pandas writes a duration
        if (days >= 0) skip(" days,");
        skip(" ,t_");
        if (!rest_.empty() && !readClock()) return std::nullopt;
        if (stamp_.clock && days > 0) (*stamp_.clock)[0] += 24.0 * days;
        skip(" ");
        if (take("am") || take("a.m.")) stamp_.afternoon = false;
        if (take("pm") || take("p.m.")) stamp_.afternoon = true;
        readZone();
        return rest_.empty() && (stamp_.date || stamp_.clock) ? std::optional(stamp_) : std::nullopt;
    }

private:
    bool take(std::string_view word) {
        if (!rest_.starts_with(word)) return false;
        rest_.remove_prefix(word.size());
        return true;
    }
    void skip(std::string_view characters) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(characters), rest_.size()));
    }
    std::size_t digitsAhead() const { return std::min(rest_.find_first_not_of("0123456789"), rest_.size()); }
    /// −1 if there is no digit.
    int takeNumber(std::size_t mostDigits) {
        const std::size_t count = std::min(digitsAhead(), mostDigits);
        int value = count == 0 ? -1 : 0;
        for (const char digit : rest_.substr(0, count)) value = 10 * value + (digit - '0');
        rest_.remove_prefix(count);
        return value;
    }
    /// From 1 for the name that starts here; 0 if none does.
    int takeName(std::string_view names) {
        const std::vector<std::string_view> all = split(names, ' ');
        const auto found = std::ranges::find(all, rest_.substr(0, 3));
        if (found == all.end()) return 0;
        skip("abcdefghijklmnopqrstuvwxyz");
        return static_cast<int>(found - all.begin()) + 1;
    }
    void skipWeekday() {
        if (digitsAhead() == 0 && takeName("mon tue wed thu fri sat sun") > 0) skip(" ,.");
    }

    bool readDate() {
        if (digitsAhead() == 14 ? rest_.starts_with("20") || rest_.starts_with("19")
                                : digitsAhead() == 8 && rest_.find_first_of("t _") == 8) {
            stamp_.date = {takeNumber(4), takeNumber(2), takeNumber(2)};
            return stamp_.yearFirst = true;
        }
        std::array<int, 3> parts{};
        std::size_t named = parts.size();
        const bool longFirst = digitsAhead() == 4;
        bool dotted = false;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (i > 0) {
                const std::size_t before = rest_.size();
                dotted = rest_.starts_with('.');
                skip("-/., ");
                if (rest_.size() == before) return false;
            }
            if (digitsAhead() == 0) named = i;
            parts[i] = named == i ? takeName("jan feb mar apr may jun jul aug sep oct nov dec") : takeNumber(4);
            if (named == i && parts[i] == 0) return false;
            for (const char* ordinal : {"st", "nd", "rd", "th"}) take(ordinal);
        }
        if (named == 0) parts = {parts[2], parts[0], parts[1]};
        if (named == 1 && !longFirst) parts = {parts[2], parts[1], parts[0]};
        stamp_ = {.date = parts, .yearFirst = longFirst || named < 2, .dotted = dotted};
        return true;
    }

    bool readClock() {
        const bool compact = stamp_.date && digitsAhead() == 6;
        std::array<double, 3> parts{};
        std::size_t count = 0;
        do {
            parts[count] = takeNumber(count == 0 && !compact ? 6 : 2);
            if (parts[count] < 0) return false;
            ++count;
        } while (count < parts.size() && (compact || take(":")));
        if (take(".") || take(",")) {
            double place = 1;
            while (digitsAhead() > 0) parts[count - 1] += takeNumber(1) * (place /= 10);
        }
        stamp_.clock = parts;
        stamp_.twoPartClock = count == 2;
        return count > 1;
    }

    void readZone() {
        skip(" ");
        if (take("z") || take("utc") || take("gmt")) skip(" ");
        const bool behind = rest_.starts_with('-');
        if (!take("+") && !take("-")) return;
        const int hours = takeNumber(2);
        take(":");
        stamp_.zoneSeconds = (behind ? -60 : 60) * (60 * hours + std::max(0, takeNumber(2)));
    }

    std::string text_;
    std::string_view rest_;
    Stamp stamp_;
};

} // namespace

std::optional<Stamp> parseStamp(std::string_view text) {
    if (text.size() > 64) return std::nullopt;
    std::string plain(text);
    std::ranges::replace_if(plain, [](unsigned char c) { return c >= 0x80; }, ' '); // no-break spaces, as before PM
    return StampScanner(plain).scan();
}

void Calendar::study(const Stamp& stamp) {
    dated_ = dated_ || stamp.date;
    if (stamp.date && !stamp.yearFirst) {
        if (!firstDate_) firstDate_ = stamp.date;
        severalDates_ = severalDates_ || stamp.date != firstDate_;
        dayFirstProofs_ += (*stamp.date)[0] > 12 || stamp.dotted ? 1 : 0;
        monthFirstProofs_ += (*stamp.date)[1] > 12 ? 1 : 0;
    }
    if (!stamp.clock || stamp.date) return;
    if (stamp.twoPartClock && !stamp.afternoon) {
        bareShortClock_ = true;
        clockHasFractions_ = clockHasFractions_ || (*stamp.clock)[1] != std::floor((*stamp.clock)[1]);
        return;
    }
    const double hours = secondsOfDay(stamp) / 3600;
    beforeDawn_ = beforeDawn_ || hours < 9;
    byDay_ = byDay_ || (hours >= 9 && hours < 15) || hours >= 24;
    afterDusk_ = afterDusk_ || hours >= 20;
}

void Calendar::settle() {
    if (order_ == DateOrder::detect && severalDates_ && dayFirstProofs_ == monthFirstProofs_)
        throw NeedsSettings(fmt::format("dates such as {:02}/{:02}/{} could have the day or the month first. Set "
                                        "import.date_order to day-first or month-first.",
                                        (*firstDate_)[0], (*firstDate_)[1], (*firstDate_)[2]));
    // With a single date, either order gives the same times from the start.
    if (order_ == DateOrder::detect)
        order_ = monthFirstProofs_ > dayFirstProofs_ ? DateOrder::monthFirst : DateOrder::dayFirst;
    if (shortClock_ == ShortClock::detect && clockHasFractions_) shortClock_ = ShortClock::minutesSeconds;
    if (shortClock_ == ShortClock::detect && bareShortClock_)
        throw NeedsSettings("times such as 07:30 could be hours and minutes, or minutes and seconds. Set import.clock "
                            "to hours-minutes or minutes-seconds.");
}

double Calendar::secondsOfDay(const Stamp& stamp) const {
    if (!stamp.clock) return 0;
    auto [hours, minutes, seconds] = *stamp.clock;
    if (minutes >= 60 || seconds >= 61) return missing;
    if (stamp.twoPartClock && shortClock_ == ShortClock::minutesSeconds) return 60 * hours + minutes;
    if (stamp.afternoon && hours > 12) return missing;
    if (stamp.afternoon) hours = std::fmod(hours, 12) + (*stamp.afternoon ? 12 : 0);
    return 3600 * hours + 60 * minutes + seconds;
}

double Calendar::seconds(const Stamp& stamp) const {
    const double ofDay = secondsOfDay(stamp);
    if (!stamp.date)
        return dated_
                   ? missing
                   : ofDay - stamp.zoneSeconds + (crossesMidnight() && ofDay < secondsInADay / 2 ? secondsInADay : 0);
    auto [year, month, day] = *stamp.date;
    if (!stamp.yearFirst) std::swap(year, day);
    if (!stamp.yearFirst && order_ == DateOrder::monthFirst) std::swap(month, day);
    if (year < 100) year += year < 70 ? 2000 : 1900;
    if (month > 12 || day > 31 || ofDay > secondsInADay) return missing;
    const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
    if (!date.ok()) return missing;
    return secondsInADay * static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) + ofDay -
           stamp.zoneSeconds;
}

} // namespace drover
