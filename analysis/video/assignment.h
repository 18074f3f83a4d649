#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace drover {

/// For each row of `costs`, the column that it takes, or none, such that the sum is least. A row that takes none
/// costs its `refusals`. By shortest augmenting paths (Jonker and Volgenant 1987).
std::vector<std::optional<std::size_t>> cheapestAssignment(std::span<const double> costs, std::size_t columns,
                                                           std::span<const double> refusals);

} // namespace drover
