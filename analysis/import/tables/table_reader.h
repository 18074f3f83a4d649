#pragma once

#include "analysis/import/tables/collector.h"
#include "analysis/import/tables/columns.h"
#include "analysis/import/tables/text_table.h"
#include "core/base/progress.h"

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <vector>

namespace drover {

/// Where a table's header is sought: past titles and notes, and in the last comment before the data.
/// Calls `accepts(cells, line)` on each candidate until it returns true, and leaves `rows` just before the data.
bool seekHeader(TextRows& rows, const std::function<bool(std::span<const std::string_view>, std::size_t)>& accepts);
/// Whether a row looks like data, and not like a header or a title.
bool isData(std::span<const std::string_view> cells);
/// The headings of the first of those candidates that has every one of `names`, as Heading::name has them.
std::optional<std::vector<Heading>> seekHeadings(TextRows& rows, std::initializer_list<std::string_view> names);
bool hasHeadings(std::string_view text, std::initializer_list<std::string_view> names);
std::size_t indexOf(std::span<const Heading> headings, std::string_view name);

/// The rows under a header, with what people do to tables undone: repeated headers, notes, and either decimal mark.
/// Its errors name the line and the column.
class TableReader {
public:
    /// `numeric` are the columns that should hold decimals. Throws NeedsSettings if their decimal mark is in doubt.
    TableReader(TextRows rows, std::vector<Heading> headings, std::vector<std::size_t> numeric, DecimalMark mark);

    /// False at the end. A row that holds only a note or totals is counted in `collector`.
    bool next(Collector& collector, Progress& progress);

    /// Empty for a column that is absent.
    std::string_view cell(std::size_t column) const { return rows_.cell(column); }
    /// NaN for a column that is absent and for a missing value. Throws Error for text.
    double number(std::size_t column) const;
    /// A latitude or a longitude, whose N, S, E or W may follow it or stand in the column `hemisphere`.
    double degrees(std::size_t column, std::size_t hemisphere) const;
    double wholeNumber(std::size_t column) const;
    /// An id, a trial or a clip; empty if it is missing.
    std::string_view name(std::size_t column) const;
    /// The same, but "none" is a name, as for a condition without a dog.
    std::string_view label(std::size_t column) const;
    /// True for true, yes and 1.
    bool flag(std::size_t column) const;
    [[noreturn]] void refuse(std::size_t column, std::string_view wanted, std::string_view advice = {}) const;

    std::size_t line() const { return rows_.line(); }
    char decimalMark() const { return decimalMark_; }
    const Heading& heading(std::size_t column) const { return headings_[column]; }
    /// A copy goes on from the present row.
    const TextRows& rows() const { return rows_; }
    bool hasValues(std::size_t column) const;

private:
    void takeUnitsRow();
    void detectDecimalMark();
    bool repeatsTheHeader() const;
    bool holdsTotals() const;
    void checkWidth();

    TextRows rows_;
    std::vector<Heading> headings_;
    std::vector<std::size_t> numeric_;
    char decimalMark_ = '.';
    std::size_t lastWidth_ = 0;
    mutable std::set<std::string> spelled_; ///< names that had to be written anew
};

} // namespace drover
