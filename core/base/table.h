#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace drover {

/// A small table of results. A number that is not finite is written as an empty cell.
struct Table {
    using Cell = std::variant<double, std::string>;

    std::vector<std::string> columns;
    std::vector<std::vector<Cell>> rows;
};

std::string toCsv(const Table& table);

/// The shortest text that reads back as the same number.
void appendCsvNumber(std::string& line, double value);

/// Quoted where needed. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csvText(std::string_view text);
/// Takes off the apostrophe that `csvText` adds.
std::string_view withoutFormulaGuard(std::string_view text);

/// For a person: three digits, whole numbers whole, and nothing for a number that is missing.
std::string shortText(const Table::Cell& cell);

} // namespace drover
