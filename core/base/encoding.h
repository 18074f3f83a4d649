#pragma once

#include <string>

namespace drover {

inline constexpr const char* utf8Name = "UTF-8";

struct DecodedText {
    std::string text;     ///< UTF-8
    std::string encoding; ///< what it was in, by ICU's name or as it was named
};

/// Converts from `encoding`, or if that is empty, from the one that ICU recognises. UTF-8 is moved, not copied.
/// Throws UsageError for an unknown encoding, and Error if the bytes are not text in it.
DecodedText convertToUtf8(std::string bytes, const std::string& encoding);

} // namespace drover
