#pragma once

#include "core/base/row_shape.h"
#include "core/base/text.h"
#include "core/base/toml_file.h"

namespace drover {

/// As a file has it; but a list that is too long to read, such as a network's weights, is only counted.
inline std::string defaultInWords(const Value& value) {
    const auto* rows = std::get_if<Rows>(&value);
    const std::size_t count = rows != nullptr ? endToEnd(*rows).size() : 0;
    return count > 20 ? counted(count, "number") : toToml(value);
}

} // namespace drover
