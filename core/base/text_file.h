#pragma once

#include "core/base/encoding.h"
#include "core/base/error.h"

#include <cstdint>
#include <filesystem>
#include <string>

namespace drover {

/// The file's bytes. Throws Error if it cannot be read or is larger than `limit` bytes.
std::string readBytes(const std::filesystem::path& file, std::uintmax_t limit);

/// As convertToUtf8, with \n for any line end and no byte-order mark.
DecodedText decodeText(std::string bytes, const std::string& encoding = {});

/// Both of those. Its errors name the file.
std::string readText(const std::filesystem::path& file, std::uintmax_t limit);

/// Puts the name of `file` before the message of the Error that is being handled, and throws that on.
[[noreturn]] void rethrowNaming(const std::filesystem::path& file);

/// The result of `work()`, whose errors are about `file`.
template <class Work>
auto naming(const std::filesystem::path& file, const Work& work) {
    try {
        return work();
    } catch (const Error&) {
        rethrowNaming(file);
    }
}

} // namespace drover
