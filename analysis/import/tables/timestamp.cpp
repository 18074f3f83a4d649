#include "analysis/import/tables/timestamp.h"

#include "analysis/import/tables/unit_names.h"
#include "core/base/error.h"
#include "core/base/time_zone.h"

#include <fmt/format.h>

#include <array>
#include <chrono>
#include <cmath>
#include <utility>

namespace drover {

namespace {} // namespace

bool SharedClocks::needsASecondReading() const {
    return all.hasOpenZones() ||
           (all.hasSeveralOpenDates() && !guessedOrders.empty() && guessedOrders != std::set{all.provenOrder()});
}

void Calendar::study(const Stamp& stamp) {
    dated_ = dated_ || stamp.date;
    own_.add(stamp);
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
    const bool guesses = shared_ && !shared_->isWhole;
    if (guesses) shared_->all.merge(own_);
    const ClockEvidence& all = shared_ ? shared_->all : own_;
    if (order_ == DateOrder::detect && own_.hasOpenDates()) {
        const bool provesIt = own_.provenOrder() != DateOrder::detect;
        order_ = own_.provenOrder();
        if (!provesIt) order_ = guesses ? all.provenOrder() : all.order();
        if (order_ == DateOrder::detect) order_ = DateOrder::dayFirst;
        if (guesses && !provesIt) shared_->guessedOrders.insert(order_);
    }
    if (!guesses) offsets_ = all.offsetsOfOpenZones(order_, place_);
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
    // With no date, any present-day one gives a zone's usual offset.
    const auto inUtc = [&](double local) {
        if (const auto settled = offsets_.find(stamp.zone); settled != offsets_.end()) return local - settled->second;
        return local - (stamp.zone.empty() || std::isnan(local)
                            ? stamp.zoneSeconds
                            : zoneOffset(stamp.zone, stamp.date ? local : 1.7e9).value_or(0));
    };
    if (!stamp.date)
        return dated_ ? missing : inUtc(ofDay) + (crossesMidnight() && ofDay < secondsInADay / 2 ? secondsInADay : 0);
    auto [year, month, day] = *stamp.date;
    if (!stamp.yearFirst) std::swap(year, day);
    if (!stamp.yearFirst && order_ == DateOrder::monthFirst) std::swap(month, day);
    if (year < 100) year += year < 70 ? 2000 : 1900;
    if (month > 12 || day > 31 || ofDay > secondsInADay) return missing;
    const std::chrono::year_month_day civil = std::chrono::year(year) / month / day;
    if (!civil.ok()) return missing;
    return inUtc(secondsInADay * static_cast<double>(std::chrono::sys_days(civil).time_since_epoch().count()) + ofDay);
}

} // namespace drover
