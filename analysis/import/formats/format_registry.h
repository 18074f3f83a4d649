#pragma once

#include "analysis/import/formats/format.h"

#include <set>
#include <string>
#include <vector>

namespace drover {

/// In the order in which they are asked, the general ones last.
const std::vector<FormatEntry>& formats();
/// Those of all formats, such as ".csv".
const std::set<std::string>& dataExtensions();
/// The format that import.format names, or else the first that recognises the source.
const FormatEntry& formatOf(const Source& source, const ImportSettings& settings);

} // namespace drover
