#include "core/base/text.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace drover {
namespace {

constexpr std::string_view noBreakSpace = "\u00A0";
constexpr std::string_view minusSign = "−";

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string_view trimmed(std::string_view text) {
    const auto blank = [](char c) { return c == ' ' || c == '\t'; };
    while (!text.empty()) {
        if (blank(text.front()))
            text.remove_prefix(1);
        else if (blank(text.back()))
            text.remove_suffix(1);
        else if (text.starts_with(noBreakSpace))
            text.remove_prefix(noBreakSpace.size());
        else if (text.ends_with(noBreakSpace))
            text.remove_suffix(noBreakSpace.size());
        else
            break;
    }
    return text;
}

std::string lowered(std::string_view text) {
    std::string result(text);
    for (char& c : result)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return result;
}

std::string inWords(std::string_view name) {
    std::string words(name);
    std::ranges::replace(words, '_', ' ');
    if (!words.empty() && words[0] >= 'a' && words[0] <= 'z') words[0] = static_cast<char>(words[0] - 'a' + 'A');
    return words;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
    return fmt::to_string(fmt::join(parts, separator));
}

std::optional<double> parseNumber(std::string_view text, char decimalMark) {
    const bool typographicMinus = text.starts_with(minusSign);
    if (typographicMinus || text.starts_with('+')) {
        text.remove_prefix(typographicMinus ? minusSign.size() : 1);
        if (text.starts_with('-')) return std::nullopt;
    }
    double value = 0;
    const char* begin = std::to_address(text.begin());
    const char* end = begin + text.size();
    const fast_float::parse_options options(fast_float::chars_format::general, decimalMark);
    const auto result = fast_float::from_chars_advanced(begin, end, value, options);
    if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
    return typographicMinus ? -value : value;
}

bool naturalLess(std::string_view a, std::string_view b) {
    const auto key = [](std::string_view name) {
        const std::size_t digits = name.find_last_not_of("0123456789") + 1;
        const std::string_view number = name.substr(std::min(name.find_first_not_of('0', digits), name.size()));
        return std::tuple(name.substr(0, digits), number.size(), number, name);
    };
    return key(a) < key(b);
}

std::string suggestion(std::string_view given, std::span<const std::string> known) {
    if (known.empty()) return {};
    const std::string typed = lowered(given.substr(0, 80));
    const auto distance = [&](const std::string& name) {
        const bool lacksOnlyItsSection = name.ends_with("." + typed);
        return lacksOnlyItsSection ? 0 : editDistance(typed, lowered(name));
    };
    return fmt::format(" Did you mean \"{}\"?", *std::ranges::min_element(known, {}, distance));
}

std::string inQuotes(std::string_view text) {
    std::size_t shown = 60;
    if (text.size() <= shown) return fmt::format("\"{}\"", text);
    while (shown > 0 && (static_cast<unsigned char>(text[shown]) & 0xC0U) == 0x80U) --shown; // keep UTF-8 whole
    return fmt::format("\"{}…\"", text.substr(0, shown));
}

std::string withCommas(std::size_t count) {
    if (count < 1000) return std::to_string(count);
    return fmt::format("{},{:03}", withCommas(count / 1000), count % 1000);
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", withCommas(count), noun, count == 1 ? "" : "s");
}

std::string rounded(double value, int digits) {
    if (!std::isfinite(value)) return "unknown";
    if (value == 0) return "0";
    const std::string_view sign = value < 0 ? minusSign : "";
    const double size = std::abs(value);
    if (size < 1e-4 || size >= 1e7) return fmt::format("{}{:.{}g}", sign, size, digits);
    const int decimals = std::max(0, digits - 1 - static_cast<int>(std::floor(std::log10(size))));
    std::string text = fmt::format("{}{:.{}f}", sign, size, decimals);
    if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::vector<std::string> namesIn(std::string_view list) {
    std::vector<std::string> names;
    for (const std::string_view part : split(list, ','))
        if (!trimmed(part).empty() && std::ranges::count(names, trimmed(part)) == 0) names.emplace_back(trimmed(part));
    return names;
}

bool isAmong(std::string_view word, std::string_view words) {
    return std::ranges::count(split(words, ' '), word) > 0;
}

std::string shellQuoted(std::string_view text) {
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    return word + '\'';
}

std::size_t countLines(std::string_view text) {
    constexpr std::size_t block = 128; // a fixed length, and a count in one byte, let the compiler use vectors
    std::size_t lines = 0;
    for (; text.size() >= block; text.remove_prefix(block)) {
        unsigned char inBlock = 0;
        for (std::size_t i = 0; i < block; ++i) inBlock += static_cast<unsigned char>(text[i] == '\n');
        lines += inBlock;
    }
    return lines + static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

} // namespace drover
