#include "analysis/import/tables/time_column.h"

#include "analysis/import/tables/cell_number.h"
#include "analysis/import/tables/unit_names.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <chrono>

namespace drover {

namespace {

/// A spreadsheet's dates are days since the end of 1899. These are the years 1954 to 2119.
constexpr Range serialDays{20'000, 80'000};

std::optional<Stamp> dayIn(std::string_view text) {
    const std::optional<double> number = parseNumber(text);
    if (!number || !serialDays.contains(*number))
        return number ? parseStamp(std::string(text) + "T00:00") : parseStamp(text);
    using namespace std::chrono;
    const year_month_day date(sys_days(1899y / 12 / 30) + days(static_cast<int>(*number)));
    return Stamp{
        .date = {{int{date.year()}, static_cast<int>(unsigned{date.month()}), static_cast<int>(unsigned{date.day()})}},
        .yearFirst = true};
}

/// The column `clock` may hold the time of day. A part that cannot be read gives a date that cannot be.
Stamp stampOfParts(const TextRows& rows, const ColumnMap::TimeParts& parts, std::size_t clock) {
    const auto numberAt = [&](std::size_t column, double absent) {
        return column == absentColumn ? absent : std::clamp(parseNumber(rows.cell(column)).value_or(1e4), 0.0, 1e4);
    };
    const auto wholeAt = [&](std::size_t column, int absent) {
        return static_cast<int>(std::fmin(numberAt(column, absent), 1e4));
    };
    Stamp stamp = (parseNumber(rows.cell(clock)) ? std::nullopt : parseStamp(rows.cell(clock)))
                      .value_or(Stamp{
                          .clock = {{numberAt(parts.hour, 0), numberAt(parts.minute, 0), numberAt(parts.second, 0)}}});
    const int year = wholeAt(parts.year, 2000); // a leap year has every day
    stamp.date = {year, wholeAt(parts.month, 1), wholeAt(parts.day, 1)};
    stamp.yearFirst = true;
    if (const int count = wholeAt(parts.dayOfYear, 0); parts.month == absentColumn) {
        using namespace std::chrono;
        const year_month_day date(sys_days(std::chrono::year(year) / 1 / 1) + days(count - 1));
        stamp.date = {int{date.year()}, count > 366 ? 13 : static_cast<int>(unsigned{date.month()}),
                      static_cast<int>(unsigned{date.day()})};
    }
    return stamp;
}

} // namespace

TimeColumns::TimeColumns(const TableReader& table, const ColumnMap& columns, const ImportSettings& settings)
    : frame_(columns.index(Column::frame)), time_(columns.index(Column::t)), date_(columns.index(Column::date)),
      parts_(columns.timeParts()) {
    for (std::size_t* column : {&frame_, &time_, &date_})
        if (!table.hasValues(*column)) *column = absentColumn;
    if (!hasTimes() && !hasFrames()) std::swap(time_, date_);
    if (settings.fps && hasFrames()) time_ = absentColumn;
    if (!hasTimes()) return;

    TextRows rows = table.rows();
    while (rows.next() && isMissingCell(rows.cell(time_))) {
    }
    const bool compactStamp = rows.cell(time_).size() == 14 && parseStamp(rows.cell(time_));
    if (const auto first = cellNumber(rows.cell(time_), table.decimalMark()); first && !compactStamp && !parts_) {
        studyNumbers(table.heading(time_), *first, settings.timeUnit);
        bool mayCountFrames = settings.fps && assumesSeconds_ && epoch_.empty();
        for (int row = 0; row < 10'000 && mayCountFrames && rows.next(); ++row)
            mayCountFrames = std::fmod(parseNumber(rows.cell(time_), table.decimalMark()).value_or(0), 1) == 0;
        if (mayCountFrames)
            throw NeedsSettings(fmt::format(
                "a frame rate was given, but the column {} is taken as times, and holds whole numbers. If it counts "
                "frames, give --columns frame={}. If it holds seconds, give --set import.time_unit=s.",
                inQuotes(table.heading(time_).text), time_ + 1));
        return;
    }
    calendar_.emplace(settings);
    for (rows = table.rows(); rows.next();)
        if (const std::optional<Stamp> stamp = stampIn(rows)) calendar_->study(*stamp);
    calendar_->settle();
}

void TimeColumns::studyNumbers(Heading heading, double first, const std::string& unit) {
    if (!unit.empty()) heading.unit = unit;
    if (heading.unit.empty() && heading.name == "day") heading.unit = "d";
    assumesSeconds_ = heading.unit.empty();
    const std::optional<double> seconds = heading.unit.empty() ? 1 : secondsIn(heading.unit);
    if (!seconds)
        throw NeedsSettings(
            fmt::format("the column {} has a unit of time that is none of s, ms, min, h and d. Name its unit in "
                        "import.time_unit. If it counts frames, say so with --columns frame={}.",
                        inQuotes(heading.text), time_ + 1));
    if (heading.unit.empty() && heading.name.starts_with("date") && serialDays.contains(first)) {
        secondsPerUnit_ = secondsInADay;
        epoch_ = "a spreadsheet's days since 1899";
        return;
    }
    // No recording lasts thirty years, so such numbers count from 1970; this century has 10 digits of seconds, or 13 of
    // milliseconds.
    secondsPerUnit_ = heading.unit.empty() && Range{9e11, 5e12}.contains(first) ? 1e-3 : *seconds;
    if (Range{9e8, 5e9}.contains(first * secondsPerUnit_))
        epoch_ = secondsPerUnit_ < 1 ? "milliseconds since 1970" : "seconds since 1970";
}

std::optional<Stamp> TimeColumns::stampIn(const TextRows& rows) const {
    if (parts_) return stampOfParts(rows, *parts_, time_);
    std::optional<Stamp> stamp = parseStamp(rows.cell(time_));
    if (!stamp || stamp->date || date_ == absentColumn) return stamp;
    const std::string_view text = rows.cell(date_);
    const std::optional<Stamp> day = dayIn(text);
    if (!day || !day->date) return isMissingCell(text) ? stamp : std::nullopt;
    stamp->date = day->date;
    stamp->yearFirst = day->yearFirst;
    stamp->dotted = day->dotted;
    return stamp;
}

bool TimeColumns::read(const TableReader& table, Observation& row) const {
    row.frame = table.number(frame_);
    if (row.frame > std::floor(row.frame))
        table.refuse(frame_, "a whole number",
                     hasTimes() ? " To go by the times alone, give --columns frame=none."
                                : fmt::format(" If the column holds times, give --columns t={}.", frame_ + 1));
    if (!calendar_) {
        row.time = secondsPerUnit_ * table.number(time_);
    } else if (!isMissingCell(table.cell(time_))) {
        const std::optional<Stamp> stamp = stampIn(table.rows());
        if (!stamp)
            table.refuse(parseStamp(table.cell(time_)) ? date_ : time_,
                         "a number, a date or a time such as 2024-05-31 07:30:00");
        row.time = calendar_->seconds(*stamp);
        return !std::isnan(row.time);
    }
    return true;
}

void TimeColumns::describe(const TableReader& table, Recording& recording) const {
    if (!hasTimes()) return;
    recording.timeSource = "the column " + inQuotes(table.heading(time_).text);
    recording.conventions.calendarTime = calendar_ || !epoch_.empty();
    recording.conventions.lacksDates = calendar_ && !calendar_->hasDates();
    recording.conventions.assumesSeconds = assumesSeconds_ && epoch_.empty();
    if (!epoch_.empty()) recording.understood.push_back("times are " + epoch_);
    if (calendar_ && calendar_->crossesMidnight())
        recording.understood.emplace_back("times of day run on past midnight");
}

} // namespace drover
