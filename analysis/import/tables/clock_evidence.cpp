#include "analysis/import/tables/clock_evidence.h"

#include "analysis/import/tables/unit_names.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/time_zone.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>

namespace drover {

namespace {

/// Hours ahead of UTC, for the abbreviations that several places use.
std::vector<double> meaningsOf(std::string_view zone) {
    static const std::map<std::string_view, std::vector<double>> meanings{
        {"BST", {1, 6, 11}}, {"IST", {5.5, 1, 2}}, {"CST", {-6, 8, -5}}, {"CDT", {-5, -4}}, {"AST", {-4, 3}},
        {"PST", {-8, 8}},    {"GST", {4, -2}},     {"AMT", {-4, 4}},     {"SST", {-11, 8}}};
    const auto found = meanings.find(zone);
    return found != meanings.end() ? found->second : std::vector<double>();
}

/// Near enough to tell whether two spans coincide.
double roughSecondsOf(const Stamp& stamp, bool monthFirst) {
    auto [year, month, day] = stamp.date.value_or(std::array{2000, 1, 1});
    if (stamp.date && !stamp.yearFirst) std::swap(year, day);
    if (stamp.date && !stamp.yearFirst && monthFirst) std::swap(month, day);
    const std::chrono::sys_days first = std::chrono::year(year % 10'000) / std::clamp(month, 1, 12) / 1;
    const auto [hours, minutes, seconds] = stamp.clock.value_or(std::array<double, 3>{});
    const double hour = stamp.afternoon ? std::fmod(hours, 12) + (*stamp.afternoon ? 12 : 0) : hours;
    return secondsInADay * static_cast<double>(first.time_since_epoch().count() + day) + 3600 * hour + 60 * minutes +
           seconds;
}

double offsetInPlace(const std::string& zone, const std::string& place, double local) {
    for (const double season : {0.0, 183 * secondsInADay}) {
        const std::optional<double> offset = zoneOffset(place, local + season);
        if (offset && std::ranges::count(meaningsOf(zone), *offset / 3600) > 0) return *offset;
    }
    throw NeedsSettings(
        fmt::format("import.zone is {}, which is no place whose clocks are called {}. Name one as in Europe/Dublin.",
                    inQuotes(place), zone));
}

} // namespace

void ClockEvidence::add(const Stamp& stamp) {
    constexpr std::size_t mostZones = 50;
    if (!stamp.zone.empty() && zones_.size() < mostZones) {
        auto& times = zones_.try_emplace(stamp.zone, std::array{Range::none(), Range::none()}).first->second;
        for (const bool monthFirst : {false, true})
            times[monthFirst ? 1 : 0].include(roughSecondsOf(stamp, monthFirst));
    }
    if (!stamp.date || stamp.yearFirst) return;
    if (!firstDate_) firstDate_ = stamp.date;
    severalDates_ = severalDates_ || stamp.date != firstDate_;
    dayFirstProofs_ += (*stamp.date)[0] > 12 || stamp.dotted ? 1 : 0;
    monthFirstProofs_ += (*stamp.date)[1] > 12 ? 1 : 0;
}

void ClockEvidence::merge(const ClockEvidence& more) {
    if (!firstDate_) firstDate_ = more.firstDate_;
    severalDates_ = severalDates_ || more.severalDates_ || (more.firstDate_ && more.firstDate_ != firstDate_);
    // Each file has one vote, so that files of both orders settle nothing for a third.
    dayFirstProofs_ = std::max<std::size_t>(dayFirstProofs_, more.provenOrder() == DateOrder::dayFirst ? 1 : 0);
    monthFirstProofs_ = std::max<std::size_t>(monthFirstProofs_, more.provenOrder() == DateOrder::monthFirst ? 1 : 0);
    for (const auto& [name, times] : more.zones_)
        for (std::size_t order = 0; order < 2; ++order)
            for (const double end : {times[order].low, times[order].high})
                zones_.try_emplace(name, times).first->second[order].include(end);
}

DateOrder ClockEvidence::provenOrder() const {
    if (dayFirstProofs_ == monthFirstProofs_) return DateOrder::detect;
    return dayFirstProofs_ > monthFirstProofs_ ? DateOrder::dayFirst : DateOrder::monthFirst;
}

DateOrder ClockEvidence::order() const {
    // With a single date, either order gives the same times from the start.
    if (const auto& date = firstDate_; date && severalDates_ && provenOrder() == DateOrder::detect)
        throw NeedsSettings(fmt::format("dates such as {:02}/{:02}/{} could have the day or the month first. Set "
                                        "import.date_order to day-first or month-first.",
                                        (*date)[0], (*date)[1], (*date)[2]));
    return provenOrder();
}

bool ClockEvidence::hasOpenZones() const {
    return zones_.size() > 1 &&
           std::ranges::any_of(zones_, [](const auto& zone) { return !meaningsOf(zone.first).empty(); });
}

std::optional<double> ClockEvidence::provenOffset(const std::string& zone, std::size_t way) const {
    constexpr double together = 900; // seconds within which collars are put on or taken off
    const Range own = zones_.at(zone)[way];
    std::set<double> coinciding;
    std::set<double> seasonal;
    for (const double hours : meaningsOf(zone)) {
        for (const auto& [other, times] : zones_) {
            if (other == zone) continue;
            const std::vector<double> open = meaningsOf(other);
            const double theirs = open.empty() ? zoneOffset(other, times[way].low).value_or(0) : 3600 * open[0];
            const double ahead = 3600 * hours - theirs;
            if (std::abs(own.low - ahead - times[way].low) < together &&
                std::abs(own.high - ahead - times[way].high) < together)
                coinciding.insert(3600 * hours);
            if (std::abs(ahead) == 3600 && other != "UTC")
                seasonal.insert(3600 * hours); // a summer time beside its winter time
        }
    }
    const std::set<double>& fitting = coinciding.empty() ? seasonal : coinciding;
    return fitting.size() == 1 ? std::optional(*fitting.begin()) : std::nullopt;
}

std::map<std::string, double> ClockEvidence::offsetsOfOpenZones(DateOrder order, const std::string& place) const {
    std::map<std::string, double> offsets;
    if (!hasOpenZones()) return offsets;
    const std::size_t way = order == DateOrder::monthFirst ? 1 : 0;
    for (const auto& [zone, times] : zones_) {
        if (meaningsOf(zone).empty()) continue;
        const std::optional<double> offset =
            place.empty() ? provenOffset(zone, way) : offsetInPlace(zone, place, times[way].low);
        if (!offset)
            throw NeedsSettings(
                fmt::format("the time zone {} has several meanings, and other times are in another zone. Set "
                            "import.zone to its place, such as Europe/London or Asia/Kolkata.",
                            zone));
        offsets[zone] = *offset;
    }
    return offsets;
}

} // namespace drover
