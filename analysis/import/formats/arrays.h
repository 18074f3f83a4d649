#pragma once

#include "analysis/import/formats/format.h"

#include <array>
#include <string>
#include <vector>

namespace drover {

FormatEntry arraysFormat();

/// The places of the frame, animal and xy axes among an array's three.
using AxisOrder = std::array<std::size_t, 3>;
/// Animals without a name in `ids` are numbered from 1.
Recording readPositions(const NumberArray& array, const AxisOrder& order, std::vector<std::string> ids,
                        std::string_view unit, const ImportSettings& settings, Progress& progress);

} // namespace drover
