#include "analysis/import/tables/cell_number.h"

#include "core/base/range.h"
#include "core/base/text.h"

#include <array>
#include <cmath>

namespace drover {
namespace {

/// "1,234.5", "1.234,5", "1 234,5" or "1'234.5": a first group that does not start with 0, then groups of three.
std::optional<double> groupedNumber(std::string_view cell, char decimalMark) {
    const std::array<std::string_view, 6> marks{decimalMark == '.' ? "," : ".", " ", "'", "’", "\u00A0", "\u202F"};
    const std::size_t start = cell.find_first_of("0123456789");
    if (start == std::string_view::npos || cell[start] == '0') return std::nullopt;
    const auto digitsFrom = [&](std::size_t at) {
        return std::min(cell.find_first_not_of("0123456789", at), cell.size()) - at;
    };
    std::size_t at = start + digitsFrom(start);
    if (at - start > 3) return std::nullopt;
    std::string plain(cell.substr(0, at));
    for (const std::string_view mark : marks) {
        while (cell.substr(at).starts_with(mark) && digitsFrom(at + mark.size()) == 3) {
            plain += cell.substr(at + mark.size(), 3);
            at += mark.size() + 3;
        }
    }
    return parseNumber(plain.append(cell.substr(at)), decimalMark);
}

} // namespace

bool isMissingCell(std::string_view cell) {
    if (cell.empty()) return true;
    if (cell.size() > 5 || (cell[0] >= '0' && cell[0] <= '9')) return false;
    constexpr std::array words{"na",  "n/a", "nan", "null", "none", "#n/a", "#nv", "<na>",
                               "nat", "-",   "--",  "–",    "—",    "?",    "."};
    return std::ranges::find(words, lowered(cell)) != words.end();
}

std::optional<double> cellNumber(std::string_view cell, char decimalMark) {
    if (const auto number = parseNumber(cell, decimalMark)) return std::isfinite(*number) ? *number : missing;
    return isMissingCell(cell) ? missing : groupedNumber(cell, decimalMark);
}

std::optional<char> provenDecimalMark(std::string_view cell) {
    const bool withPoint = cellNumber(cell, '.').has_value();
    const bool withComma = cellNumber(cell, ',').has_value();
    if (withPoint == withComma) return std::nullopt;
    return withPoint ? '.' : ',';
}

} // namespace drover
