#include "analysis/import/tables/table_reader.h"

#include "analysis/import/tables/cell_number.h"
#include "analysis/import/tables/unit_names.h"
#include "core/base/table.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace drover {

namespace {

constexpr int mostTitleRows = 100;

/// R's write.table numbers the rows in a first column that the header leaves out.
bool lacksIndexHeading(TextRows rows) {
    const std::size_t width = rows.cells().size() + 1;
    double last = -1;
    for (int row = 0; row < 3; ++row) {
        if (!rows.next() || rows.cells().size() != width || rows.cells().back().empty()) return false;
        const double number = parseNumber(rows.cell(0)).value_or(missing);
        if (number != std::floor(number) || number <= std::exchange(last, number)) return false;
    }
    return true;
}

} // namespace

bool isData(std::span<const std::string_view> cells) {
    const auto numbers =
        std::ranges::count_if(cells, [](std::string_view cell) { return parseNumber(cell) || parseNumber(cell, ','); });
    return numbers >= 3 || (numbers == 2 && cells.size() <= 4);
}

bool seekHeader(TextRows& rows, const std::function<bool(std::span<const std::string_view>, std::size_t)>& accepts) {
    TextRows ahead = rows;
    int dataRows = 0;
    for (int row = 0; row < mostTitleRows; ++row) {
        const TextRows before = ahead;
        if (!ahead.next()) return false;
        if (!isData(ahead.cells())) {
            std::vector<std::string_view> header = ahead.cells();
            if (lacksIndexHeading(ahead)) header.insert(header.begin(), "");
            if (!accepts(header, ahead.line())) continue;
            rows = ahead;
            return true;
        }
        // NumPy and others write the header as a comment.
        TextRows comment(ahead.lastComment());
        if (ahead.lastComment().find('"') == std::string_view::npos && comment.next() &&
            comment.cells().size() == ahead.cells().size() && accepts(comment.cells(), ahead.line() - 1)) {
            rows = before;
            return true;
        }
        if (ahead.cell(0).find_first_of("0123456789") != std::string_view::npos && ++dataRows > 2)
            break; // a title may hold a few numbers, but not rows of them
    }
    return false;
}

std::size_t indexOf(std::span<const Heading> headings, std::string_view name) {
    const auto found = std::ranges::find(headings, name, &Heading::name);
    return found == headings.end() ? absentColumn : static_cast<std::size_t>(found - headings.begin());
}

std::optional<std::vector<Heading>> seekHeadings(TextRows& rows, std::initializer_list<std::string_view> names) {
    std::vector<Heading> headings;
    const bool found = seekHeader(rows, [&](std::span<const std::string_view> cells, std::size_t /*line*/) {
        headings = headingsOf(cells);
        return std::ranges::all_of(names,
                                   [&](std::string_view name) { return indexOf(headings, name) != absentColumn; });
    });
    return found ? std::optional(std::move(headings)) : std::nullopt;
}

bool hasHeadings(std::string_view text, std::initializer_list<std::string_view> names) {
    TextRows rows(text);
    return seekHeadings(rows, names).has_value();
}

TableReader::TableReader(TextRows rows, std::vector<Heading> headings, std::vector<std::size_t> numeric,
                         DecimalMark mark)
    : rows_(std::move(rows)), headings_(std::move(headings)), numeric_(std::move(numeric)),
      decimalMark_(mark == DecimalMark::comma ? ',' : '.') {
    std::erase(numeric_, absentColumn);
    takeUnitsRow();
    if (mark == DecimalMark::detect) detectDecimalMark();
}

/// A row such as "s, , m, m" under the header.
void TableReader::takeUnitsRow() {
    TextRows first = rows_;
    if (numeric_.empty() || !first.next()) return;
    const auto unitIn = [&](std::size_t column) { return std::string(trimmedBrackets(first.cell(column))); };
    const std::string unit = unitIn(numeric_[0]);
    if (isData(first.cells()) || !(metresIn(unit) || unconvertedUnit(unit) == "px" || unit == "deg" || unit == "°"))
        return;
    for (std::size_t column = 0; column < headings_.size(); ++column)
        if (!isMissingCell(unitIn(column))) headings_[column].unit = unitIn(column);
    rows_ = first;
}

void TableReader::detectDecimalMark() {
    std::optional<std::string> doubt;
    for (TextRows rest = rows_; rest.next();) {
        for (const std::size_t column : numeric_) {
            const std::string_view text = rest.cell(column);
            if (text.find_first_of(".,") == std::string_view::npos) continue;
            if (const auto mark = provenDecimalMark(text)) {
                decimalMark_ = *mark;
                return;
            }
            if (!doubt && text.find(',') != std::string_view::npos && cellNumber(text, ','))
                doubt = fmt::format(
                    "line {}: the comma in {} could mark decimals or thousands. Set import.decimal to comma or point.",
                    rest.line(), inQuotes(text));
        }
    }
    if (doubt && rows_.separator() != ';') throw NeedsSettings(*doubt);
    decimalMark_ = doubt ? ',' : '.';
}

bool TableReader::hasValues(std::size_t column) const {
    for (TextRows rest = rows_; column != absentColumn && rest.next();)
        if (!isMissingCell(rest.cell(column))) return true;
    return false;
}

bool TableReader::repeatsTheHeader() const {
    return !numeric_.empty() && std::ranges::all_of(numeric_, [&](std::size_t column) {
        return !cell(column).empty() && cell(column) == headings_[column].text;
    });
}

/// A spreadsheet's sums under the data: among the last few rows, and headed by a word for them.
bool TableReader::holdsTotals() const {
    constexpr std::size_t mostRowsOfTotals = 6;
    if (rows_.rest().size() > mostRowsOfTotals * 40 * headings_.size()) return false;
    const auto first = std::ranges::find_if_not(rows_.cells(), &std::string_view::empty);
    return first != rows_.cells().end() && countLines(rows_.rest()) < mostRowsOfTotals &&
           isAmong(parseHeading(*first).name, "total totals grandtotal sum mean average median sd stdev count gesamt "
                                              "summe mittelwert somme moyenne totale suma");
}

void TableReader::checkWidth() {
    const auto& cells = rows_.cells();
    if (rows_.endsMidLine() && cells.size() < std::min(lastWidth_, headings_.size()))
        throw Error(fmt::format("line {}: the file ends after {} of {} cells, so it seems to have been cut short.",
                                line(), cells.size(), headings_.size()));
    lastWidth_ = cells.size();
    if (cells.size() <= headings_.size() ||
        std::ranges::all_of(std::span(cells).subspan(headings_.size()), &std::string_view::empty))
        return;
    throw Error(
        fmt::format("line {}: found {} cells, where the header has {}.", line(), cells.size(), headings_.size()));
}

bool TableReader::next(Collector& collector, Progress& progress) {
    while (rows_.next()) {
        if (line() % 4096 == 0) progress.advance(rows_.fractionRead());
        if (repeatsTheHeader()) continue;
        const auto& cells = rows_.cells();
        const bool isNote =
            headings_.size() > 2 && std::ranges::all_of(std::span(cells).subspan(1), &std::string_view::empty) &&
            !cells[0].empty() && cells[0].find_first_of("0123456789+-.") != 0 && !isMissingCell(cells[0]);
        if (!isNote && !holdsTotals()) {
            checkWidth();
            return true;
        }
        collector.leaveOut(isNote ? "only a note" : "totals", {.line = line()});
    }
    return false;
}

void TableReader::refuse(std::size_t column, std::string_view wanted, std::string_view advice) const {
    const std::string& name = headings_[column].text;
    throw Error(fmt::format("line {}, column {}: found {}, where {} is needed.{}", line(),
                            name.empty() ? std::to_string(column + 1) : inQuotes(name), inQuotes(cell(column)), wanted,
                            advice));
}

double TableReader::number(std::size_t column) const {
    if (column >= rows_.cells().size()) return missing;
    const std::optional<double> value = cellNumber(cell(column), decimalMark_);
    if (!value) refuse(column, "a number");
    if (std::abs(*value) > largestNumber) refuse(column, "a number within ±10¹⁵");
    return *value;
}

double TableReader::degrees(std::size_t column, std::size_t hemisphere) const {
    std::string_view text = cell(column);
    std::string_view side = cell(hemisphere);
    if (text.size() > 1 && std::string_view("NSEW").find(text.back()) != std::string_view::npos) {
        side = text.substr(text.size() - 1);
        text = trimmed(text.substr(0, text.size() - 1));
    }
    if (text.ends_with("°")) text.remove_suffix(std::string_view("°").size());
    const std::optional<double> value = cellNumber(text, decimalMark_);
    if (!value) refuse(column, "decimal degrees");
    return side == "S" || side == "W" ? -std::abs(*value) : *value;
}

double TableReader::wholeNumber(std::size_t column) const {
    const double value = number(column);
    if (value != std::floor(value) && !std::isnan(value)) refuse(column, "a whole number");
    return value;
}

std::string_view TableReader::name(std::size_t column) const {
    if (isMissingCell(cell(column))) return {};
    // A spreadsheet or pandas may have turned 3 into 3.0, and NumPy into 3.000e+00.
    const std::string_view text = withoutFormulaGuard(cell(column));
    const std::size_t mark = text.find(decimalMark_);
    if (mark == std::string_view::npos || mark == 0 || !parseNumber(text, decimalMark_)) return text;
    if (text.find_first_not_of('0', mark + 1) == std::string_view::npos) return text.substr(0, mark);
    if (text.find("e+") == std::string_view::npos) return text;
    return *spelled_.insert(fmt::format("{}", *parseNumber(text, decimalMark_))).first;
}

std::string_view TableReader::label(std::size_t column) const {
    return lowered(cell(column)) == "none" ? cell(column) : name(column);
}

bool TableReader::flag(std::size_t column) const {
    if (cell(column).empty()) return false;
    const std::string word = lowered(cell(column));
    return word == "true" || word == "yes" || word == "wahr" || word == "vrai" || word == "t" ||
           parseNumber(word, decimalMark_) == 1;
}

} // namespace drover
