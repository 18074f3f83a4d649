#pragma once

#include <optional>
#include <string_view>

namespace drover {

/// Empty, NA, NaN, null, #N/A and the like.
bool isMissingCell(std::string_view cell);

/// A table cell as a number, with or without thousands marks. NaN if it is missing or infinite; none if it is text.
std::optional<double> cellNumber(std::string_view cell, char decimalMark);

/// The decimal mark that a cell proves: none for "12", for text, and for "1,234", which could be either.
std::optional<char> provenDecimalMark(std::string_view cell);

} // namespace drover
