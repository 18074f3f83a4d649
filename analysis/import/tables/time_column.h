#pragma once

#include "analysis/import/tables/plain_rows.h"
#include "analysis/import/tables/table_reader.h"
#include "analysis/import/tables/timestamp.h"

#include <optional>

namespace drover {

/// When each row of a table was seen: a frame number, a time as a number, or a date and a time in one or two columns.
class TimeColumns {
public:
    /// Any of the columns may be absent or empty. Throws NeedsSettings if the dates are in doubt.
    TimeColumns(const TableReader& table, const ColumnMap& columns, const ImportSettings& settings);

    bool hasFrames() const { return frame_ != absentColumn; }
    bool hasTimes() const { return time_ != absentColumn; }
    /// Sets the frame and the time. False if the row's time is one that cannot be.
    bool read(const TableReader& table, Observation& row) const;
    void describe(const TableReader& table, Recording& recording) const;

    /// Fills in the columns of time. False if the times are not plain numbers.
    bool place(PlainLayout& layout) const {
        layout.frame = frame_;
        layout.time = time_;
        layout.secondsPerUnit = secondsPerUnit_;
        return !calendar_ && secondsPerUnit_ <= 1;
    }

private:
    std::optional<Stamp> stampIn(const TextRows& rows) const;
    void studyNumbers(Heading heading, double first, const std::string& unit);

    std::size_t frame_;
    std::size_t time_;
    std::size_t date_;
    std::optional<ColumnMap::TimeParts> parts_;
    std::optional<Calendar> calendar_; ///< none if times are numbers
    double secondsPerUnit_ = 1;
    bool assumesSeconds_ = false;
    std::string epoch_; ///< what the numbers are, if they count from a date
};

} // namespace drover
