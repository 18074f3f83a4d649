#include "core/base/encoding.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace drover {

namespace {

bool isAsciiByte(char c) {
    return static_cast<unsigned char>(c) < 0x80;
}

bool failed(UErrorCode status) {
    return U_FAILURE(status) != 0;
}

/// Well formed, and with no zero byte.
bool isUtf8Text(std::string_view text) {
    constexpr std::size_t block = 64;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(at + block, text.size());
        if (end - at == block) {
            std::uint8_t bits = 0;
            // Less one, a zero has the high bit too.
            for (std::size_t i = 0; i < block; ++i)
                bits |= static_cast<std::uint8_t>(bytes[at + i] | (bytes[at + i] - 1));
            if (bits < 0x80) at = end;
        }
        while (at < end) {
            UChar32 letter = 0;
            U8_NEXT(bytes, at, text.size(), letter); // NOLINT: the body of ICU's macro
            if (letter <= 0) return false;
        }
    }
    return true;
}

icu::LocalUConverterPointer openConverter(const char* encoding) {
    UErrorCode status = U_ZERO_ERROR;
    icu::LocalUConverterPointer converter(ucnv_open(encoding, &status));
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    return converter;
}

/// None if the bytes are not text in that encoding.
std::optional<std::string> convertedBy(UConverter* from, std::string_view bytes) {
    const icu::LocalUConverterPointer to = openConverter(utf8Name);
    std::string text;
    text.reserve(bytes.size() / static_cast<std::size_t>(ucnv_getMinCharSize(from)) + bytes.size() / 8);
    std::array<char, 1U << 16U> buffer{};
    std::array<UChar, 1U << 12U> pivot{};
    UChar* pivotFrom = pivot.data();
    UChar* pivotTo = pivot.data();
    const char* in = bytes.data();
    for (const char* const end = in + bytes.size();;) {
        const char* const limit = in + std::min<std::ptrdiff_t>(end - in, 1 << 30); // ICU counts in 32 bits
        char* out = buffer.data();
        UErrorCode status = U_ZERO_ERROR;
        ucnv_convertEx(to.getAlias(), from, &out, buffer.data() + buffer.size(), &in, limit, pivot.data(), &pivotFrom,
                       &pivotTo, pivot.data() + pivot.size(), 0, static_cast<UBool>(limit == end), &status);
        text.append(buffer.data(), out);
        if (status == U_BUFFER_OVERFLOW_ERROR) continue;
        if (failed(status)) return std::nullopt;
        if (limit == end) break;
    }
    if (text.find('\0') != std::string::npos) return std::nullopt;
    return text;
}

/// ICU judges by the letters of a few kilobytes of prose, and a table is numbers and repeats. So it is shown the start,
/// and then the words from the whole file: each plain one once, and the others a few times.
std::string proseOf(std::string_view bytes) {
    constexpr std::size_t mostPlain = 2000;
    constexpr std::size_t mostBytes = 8000;
    constexpr int mostRepeats = 8;
    const auto inWord = [](char c) { return static_cast<unsigned char>(c) >= '@'; };
    std::string prose(bytes.substr(0, 32));
    std::unordered_map<std::string_view, int> seen;
    for (std::string_view::iterator at = bytes.begin(); at != bytes.end() && prose.size() < mostBytes;) {
        const std::string_view::iterator start = std::find_if(at, bytes.end(), inWord);
        at = std::find_if_not(start, bytes.end(), inWord);
        const std::string_view word(start, at);
        const bool plain = std::ranges::all_of(word, isAsciiByte);
        if (plain ? prose.size() + word.size() < mostPlain && ++seen[word] == 1 : ++seen[word] <= mostRepeats)
            prose.append(" ").append(word.substr(0, mostBytes));
    }
    return prose + ' ';
}

/// By the likeliest of ICU's matches that holds for the whole file.
std::optional<DecodedText> recognisedText(std::string_view bytes) {
    constexpr int merelyPossible = 10; // ICU's confidence in any multi-byte encoding that nothing speaks against
    const std::string prose = proseOf(bytes);
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), prose.data(), static_cast<std::int32_t>(prose.size()), &status);
    std::int32_t count = 0;
    const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
    if (failed(status)) return std::nullopt;
    for (const UCharsetMatch* match : std::span(matches, static_cast<std::size_t>(count))) {
        const char* name = ucsdet_getName(match, &status);
        const icu::LocalUConverterPointer converter = openConverter(name);
        if (converter.getAlias() == nullptr ||
            (ucnv_getMaxCharSize(converter.getAlias()) > 1 && ucsdet_getConfidence(match, &status) <= merelyPossible))
            continue;
        if (auto text = convertedBy(converter.getAlias(), bytes)) return DecodedText{std::move(*text), name};
    }
    return std::nullopt;
}

DecodedText textNamed(std::string bytes, const std::string& encoding) {
    const icu::LocalUConverterPointer converter = openConverter(encoding.c_str());
    if (converter.getAlias() == nullptr)
        throw UsageError(fmt::format("import.encoding is {}, but must name an encoding, such as UTF-8, UTF-16LE, "
                                     "windows-1252, windows-1251, KOI8-R or Shift_JIS.",
                                     inQuotes(encoding)));
    if (ucnv_getType(converter.getAlias()) == UCNV_UTF8 && isUtf8Text(bytes)) return {std::move(bytes), utf8Name};
    if (auto text = convertedBy(converter.getAlias(), bytes)) return {std::move(*text), encoding};
    throw NeedsSettings(fmt::format("this is not a text file in {}, which import.encoding names.", encoding));
}

} // namespace

DecodedText convertToUtf8(std::string bytes, const std::string& encoding) {
    if (!encoding.empty()) return textNamed(std::move(bytes), encoding);
    if (isUtf8Text(bytes)) return {std::move(bytes), utf8Name};
    if (auto decoded = recognisedText(bytes)) return std::move(*decoded);
    if (bytes.find('\0') != std::string::npos)
        throw Error("this is not a text file, nor any other format that Drover reads.");
    return textNamed(std::move(bytes),
                     "windows-1252"); // ICU has too few letters to go by; the reader is told what was taken
}

} // namespace drover
