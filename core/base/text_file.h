#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace drover {

/// The file's bytes. Throws Error if it cannot be read or is larger than `limit` bytes.
std::string readBytes(const std::filesystem::path& file, std::uintmax_t limit);

/// UTF-8 with \n line ends and no byte-order mark, from UTF-8, UTF-16 or Windows-1252 with any line end.
/// Throws Error, naming `file`, if the bytes are not text.
std::string decodeText(std::string bytes, const std::filesystem::path& file);

} // namespace drover
