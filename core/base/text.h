#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace drover {

/// Without the spaces, tabs and no-break spaces at either end.
std::string_view trimmed(std::string_view text);
/// Lowers ASCII letters only, whatever the locale.
std::string lowered(std::string_view text);
/// "dog_distance" as "Dog distance".
std::string inWords(std::string_view name);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string joined(std::span<const std::string> parts, std::string_view separator = ", ");

/// The whole of `text` as a number, whatever the locale. Takes a leading + and the typographic minus.
std::optional<double> parseNumber(std::string_view text, char decimalMark = '.');

/// Orders numbers by value and puts them before other names, so that "2" comes before "10".
bool naturalLess(std::string_view a, std::string_view b);

/// ` Did you mean "…"?` with the nearest of `known`; empty if nothing is known.
std::string suggestion(std::string_view given, std::span<const std::string> known);

/// A user's text in quotes for a message, cut short if it is long.
std::string inQuotes(std::string_view text);
/// 119784 as "119,784".
std::string withCommas(std::size_t count);
/// "1 trial", "8 trials".
std::string counted(std::size_t count, std::string_view noun);
/// For a person: about `digits` significant digits, with no exponent at ordinary sizes and a true minus sign.
std::string rounded(double value, int digits = 3);

/// The trimmed parts of a comma-separated list that are not empty, each once.
std::vector<std::string> namesIn(std::string_view list);

/// Whether `word` is one of the `words`, which have spaces between them.
bool isAmong(std::string_view word, std::string_view words);

/// One word of a POSIX shell that stands for `text`, whatever is in it.
std::string shellQuoted(std::string_view text);

/// "Speed (m/s)", or the label alone if there is no unit.
inline std::string withUnit(const std::string& label, const std::string& unit) {
    return unit.empty() ? label : label + " (" + unit + ")";
}

/// The line ends in it.
std::size_t countLines(std::string_view text);

} // namespace drover
