#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace drover {

/// The most dotted parts in a key or a header, and the most lists and inline tables within each other.
inline constexpr std::size_t deepestToml = 32;

/// The line, from 1, on which `text` goes deeper than that. The parser recurses, so this is asked first.
std::optional<std::size_t> lineTooDeep(std::string_view text);

} // namespace drover
