#include "analysis/read/time_column.h"

#include "analysis/read/cell_number.h"
#include "analysis/read/unit_names.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

TimeColumns::TimeColumns(const TableReader& table, const ColumnMap& columns, const ImportSettings& settings)
    : frame_(columns.index(Column::frame)), time_(columns.index(Column::t)), date_(columns.index(Column::date)) {
    for (std::size_t* column : {&frame_, &time_, &date_})
        if (!table.hasValues(*column)) *column = absentColumn;
    if (!hasTimes() && !hasFrames()) std::swap(time_, date_);
    if (settings.fps && hasFrames()) time_ = absentColumn;
    if (!hasTimes()) return;

    TextRows rows = table.rows();
    while (rows.next() && isMissingCell(rows.cell(time_))) {
    }
    if (const auto first = cellNumber(rows.cell(time_), table.decimalMark())) {
        studyNumbers(table, *first);
        return;
    }
    calendar_.emplace(settings);
    for (rows = table.rows(); rows.next();)
        if (const std::optional<Stamp> stamp = stampIn(rows)) calendar_->study(*stamp);
    calendar_->settle();
}

void TimeColumns::studyNumbers(const TableReader& table, double first) {
    const Heading& heading = table.heading(time_);
    const std::optional<double> seconds = heading.unit.empty() ? 1 : secondsIn(heading.unit);
    if (!seconds)
        throw NeedsSettings(fmt::format(
            "the column {} has a unit of time that is none of s, ms, min and h. If it counts frames, say so "
            "with --columns frame=NAME.",
            inQuotes(heading.text)));
    // No recording lasts thirty years, so such numbers count from 1970; this century has 10 digits of seconds, or 13 of
    // milliseconds.
    secondsPerUnit_ = heading.unit.empty() && Range{9e11, 5e12}.contains(first) ? 1e-3 : *seconds;
    sinceEpoch_ = Range{9e8, 5e9}.contains(first * secondsPerUnit_);
}

std::optional<Stamp> TimeColumns::stampIn(const TextRows& rows) const {
    std::optional<Stamp> stamp = parseStamp(rows.cell(time_));
    if (!stamp || stamp->date || date_ == absentColumn) return stamp;
    const std::string_view text = rows.cell(date_);
    const std::optional<Stamp> day =
        text.size() == 8 && parseNumber(text) ? parseStamp(std::string(text) + "T00:00") : parseStamp(text);
    if (!day || !day->date) return isMissingCell(text) ? stamp : std::nullopt;
    stamp->date = day->date;
    stamp->yearFirst = day->yearFirst;
    stamp->dotted = day->dotted;
    return stamp;
}

bool TimeColumns::read(const TableReader& table, Observation& row) const {
    row.frame = table.wholeNumber(frame_);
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
    recording.reckoning.calendarTime = calendar_ || sinceEpoch_;
    if (sinceEpoch_)
        recording.understood.push_back(
            fmt::format("times are {}seconds since 1970", secondsPerUnit_ < 1 ? "milli" : ""));
    if (calendar_ && calendar_->crossesMidnight())
        recording.understood.emplace_back("times of day run on past midnight");
}

} // namespace drover
