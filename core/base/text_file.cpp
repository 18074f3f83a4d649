#include "core/base/text_file.h"

#include "core/base/error.h"
#include "core/base/parallel.h"

#include <boost/locale/utf.hpp>
#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <optional>
#include <system_error>

namespace drover {
namespace {

std::optional<std::string> toUtf8(std::string bytes, const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string text;
    std::array<char, 1 << 16> buffer{};
    char* in = bytes.data();
    std::size_t inLeft = bytes.size();
    bool valid = true;
    while (inLeft > 0 && valid) {
        char* out = buffer.data();
        std::size_t outLeft = buffer.size();
        valid = iconv(converter, &in, &inLeft, &out, &outLeft) != static_cast<std::size_t>(-1) || errno == E2BIG;
        text.append(buffer.data(), out);
    }
    iconv_close(converter);
    return valid ? std::optional(std::move(text)) : std::nullopt;
}

bool isUtf8(std::string_view bytes) {
    namespace utf = boost::locale::utf;
    for (constexpr std::size_t block = 256; bytes.size() >= block; bytes.remove_prefix(block)) {
        unsigned char bits = 0;
        for (std::size_t i = 0; i < block; ++i) bits |= static_cast<unsigned char>(bytes[i]);
        if (bits >= 0x80) break;
    }
    const auto isAscii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
    for (const auto* at = bytes.begin(); (at = std::find_if_not(at, bytes.end(), isAscii)) != bytes.end();) {
        const utf::code_point decoded = utf::utf_traits<char>::decode(at, bytes.end());
        if (decoded == utf::illegal || decoded == utf::incomplete) return false;
    }
    return true;
}

/// Null for UTF-8. UTF-16 without a mark shows by the zero in every other byte of its first letters.
const char* encodingOf(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
    if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
    if (bytes.size() >= 4 && bytes[0] != 0 && bytes[1] == 0 && bytes[3] == 0) return "UTF-16LE";
    if (bytes.size() >= 4 && bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0) return "UTF-16BE";
    return isUtf8(bytes) ? nullptr : "WINDOWS-1252";
}

void unifyLineEnds(std::string& text) {
    std::size_t kept = text.find('\r');
    if (kept == std::string::npos) return;
    for (std::size_t i = kept; i < text.size(); ++i) {
        const bool carriageReturn = text[i] == '\r';
        if (carriageReturn && text[i + 1] == '\n') continue;
        text[kept++] = carriageReturn ? '\n' : text[i];
    }
    text.resize(kept);
}

} // namespace

std::string readBytes(const std::filesystem::path& file, std::uintmax_t limit) {
    const auto refuse = [&](const std::string& cause) { return Error(fmt::format("{}: {}.", file.string(), cause)); };
    std::error_code problem;
    const auto status = std::filesystem::status(file, problem);
    if (!std::filesystem::exists(status)) throw refuse("there is no such file");
    if (std::filesystem::is_directory(status)) throw refuse("this is a folder, where a file is needed");

    const std::string tooLarge = fmt::format("the file is larger than the limit of {} MiB", limit >> 20U);
    const std::uintmax_t size = std::filesystem::is_regular_file(status) ? std::filesystem::file_size(file) : 0;
    if (size > limit) throw refuse(tooLarge);
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw refuse("cannot read it: " + std::generic_category().message(errno));

    std::string bytes;
    assignInParallel(bytes, size);
    bytes.resize(static_cast<std::size_t>(stream.read(bytes.data(), std::ssize(bytes)).gcount()));
    // A pipe has no size.
    std::array<char, 1 << 16> buffer{};
    while (stream.read(buffer.data(), buffer.size()).gcount() > 0) {
        bytes.append(buffer.data(), static_cast<std::size_t>(stream.gcount()));
        if (bytes.size() > limit) throw refuse(tooLarge);
    }
    if (stream.bad()) throw refuse("cannot read it: " + std::generic_category().message(errno));
    return bytes;
}

std::string decodeText(std::string bytes) {
    const char* encoding = encodingOf(bytes);
    std::optional<std::string> text = encoding != nullptr ? toUtf8(std::move(bytes), encoding) : std::move(bytes);
    if (!text || text->find('\0') != std::string::npos)
        throw Error(
            "this is not a text file in UTF-8, UTF-16 or Windows-1252, nor any other format that Drover reads.");
    if (text->starts_with("\uFEFF")) text->erase(0, 3);
    if (text->ends_with('\x1A')) text->pop_back(); // the end-of-file mark of DOS
    unifyLineEnds(*text);
    return std::move(*text);
}

std::string readText(const std::filesystem::path& file, std::uintmax_t limit) {
    std::string bytes = readBytes(file, limit);
    return naming(file, [&] { return decodeText(std::move(bytes)); });
}

void rethrowNaming(const std::filesystem::path& file) {
    const auto named = [&](const Error& error) {
        return file.string() + (std::string_view(error.what()).starts_with("line ") ? ", " : ": ") + error.what();
    };
    try {
        throw;
    } catch (const UsageError&) {
        throw;
    } catch (const NeedsSettings& error) {
        throw NeedsSettings(named(error));
    } catch (const Error& error) {
        throw Error(named(error));
    }
}

} // namespace drover
