#include "core/base/text_file.h"

#include "core/base/error.h"
#include "core/base/memory_files.h"
#include "core/base/parallel.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace drover {
namespace {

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
    if (const auto held = MemoryFile::bytesAt(file)) return *held;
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

DecodedText decodeText(std::string bytes, const std::string& encoding) {
    DecodedText decoded = convertToUtf8(std::move(bytes), encoding);
    std::string& text = decoded.text;
    if (text.starts_with("\uFEFF")) text.erase(0, 3);
    if (text.ends_with('\x1A')) text.pop_back(); // the end-of-file mark of DOS
    unifyLineEnds(text);
    return decoded;
}

std::string readText(const std::filesystem::path& file, std::uintmax_t limit) {
    std::string bytes = readBytes(file, limit);
    return naming(file, [&] { return decodeText(std::move(bytes)).text; });
}

void rethrowNaming(const std::filesystem::path& file) {
    const auto named = [&](const Error& error) { return file.string() + ": " + error.what(); };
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
