#include "core/base/table.h"

#include "core/base/text.h"

#include <fmt/compile.h>

#include <cmath>
#include <iterator>

namespace drover {
namespace {

/// Looks past apostrophes, so that text which already starts with one also reads back unchanged.
bool looksLikeFormula(std::string_view text) {
    const std::size_t first = text.find_first_not_of('\'');
    if (first == std::string_view::npos) return false;
    return std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos && !parseNumber(text.substr(first));
}

} // namespace

void appendCsvNumber(std::string& line, double value) {
    // Adding zero turns −0 into 0.
    if (std::isfinite(value)) fmt::format_to(std::back_inserter(line), FMT_COMPILE("{}"), value + 0.0);
}

std::string csvText(std::string_view text) {
    std::string cell = looksLikeFormula(text) ? "'" : "";
    if (text.find_first_of("#,;\"\n\r\t") == std::string_view::npos) return cell.append(text);
    for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
    return '"' + cell + '"';
}

std::string_view withoutFormulaGuard(std::string_view text) {
    return text.starts_with('\'') && looksLikeFormula(text) ? text.substr(1) : text;
}

std::string toCsv(const Table& table) {
    std::string csv = joined(table.columns, ",") + '\n';
    for (const auto& row : table.rows) {
        for (const Table::Cell& cell : row) {
            if (const auto* number = std::get_if<double>(&cell))
                appendCsvNumber(csv, *number);
            else
                csv += csvText(std::get<std::string>(cell));
            csv += &cell == &row.back() ? '\n' : ',';
        }
    }
    return csv;
}

std::string shortText(const Table::Cell& cell) {
    const auto* number = std::get_if<double>(&cell);
    if (number == nullptr) return std::get<std::string>(cell);
    if (!std::isfinite(*number)) return {};
    return *number == std::floor(*number) && *number >= 0 ? fmt::format("{:.0f}", *number) : rounded(*number);
}

} // namespace drover
