#include "core/base/row_shape.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

std::vector<double> endToEnd(const Rows& rows) {
    std::vector<double> numbers;
    for (const auto& row : rows) numbers.insert(numbers.end(), row.begin(), row.end());
    return numbers;
}

void refuseShape(std::string_view key, std::optional<std::size_t> entry, std::span<const double> numbers,
                 std::string_view wanted) {
    throw UsageError(fmt::format("{}{} is {}, but must be {}.", entry ? fmt::format("Entry {} of ", *entry + 1) : "",
                                 key, inQuotes(fmt::format("[{}]", fmt::join(numbers, ", "))), wanted));
}

} // namespace drover
