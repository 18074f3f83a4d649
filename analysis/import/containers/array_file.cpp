#include "analysis/import/containers/array_file.h"

#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace drover {

NumberArray NumberArray::fromColumnMajor(ArrayShape shape, const std::vector<double>& values) {
    NumberArray array{std::move(shape), std::vector<double>(values.size())};
    for (std::size_t from = 0; from < values.size(); ++from) {
        std::size_t rest = from;
        std::size_t to = 0;
        for (const std::size_t size : array.shape) {
            to = to * size + rest % size;
            rest /= size;
        }
        array.values[to] = values[from];
    }
    return array;
}

std::string shapeText(const ArrayShape& shape) {
    return fmt::format("({})", fmt::join(shape, ", "));
}

std::size_t checkedSize(const ArrayShape& shape, std::string_view name, std::uint64_t fileBytes) {
    // Deflate packs by 1,032 at most, and an array that is mostly NaN comes near that.
    const double limit = std::min(1e9, 1e7 + 130 * static_cast<double>(fileBytes));
    double size = 1;
    for (const std::size_t extent : shape) size *= static_cast<double>(std::max<std::size_t>(extent, 1));
    if (size > limit)
        throw Error(
            fmt::format("the array {} declares the shape {}, over the limit of {} numbers for a file of this size.",
                        inQuotes(name), shapeText(shape), withCommas(static_cast<std::size_t>(limit))));
    return std::ranges::count(shape, 0) > 0 ? 0 : static_cast<std::size_t>(size);
}

bool ArrayFile::has(const std::string& name, std::optional<std::size_t> axes) const {
    const auto found = shapes_.find(name);
    return found != shapes_.end() && (!axes || found->second.size() == *axes);
}

std::optional<double> ArrayFile::scalar(const std::string& name) const {
    const std::vector<double> values = has(name) ? numbers(name).values : std::vector<double>();
    return values.empty() ? std::nullopt : std::optional(values[0]);
}

} // namespace drover
