#pragma once

#include "analysis/import/containers/array_file.h"

#include <numeric>

namespace drover {

/// An array whose axes are found by name: in the order of its `dims` attribute, or else in the usual one.
class NamedAxes {
public:
    /// Throws Error if it has another number of axes.
    NamedAxes(const ArrayFile& file, const std::string& name, const std::vector<std::string>& usual);

    // Both take the axes in the usual order. Indices beyond them are ignored.
    const ArrayShape& sizes() const { return sizes_; }
    double at(std::initializer_list<std::size_t> indices) const {
        return array_.values[std::inner_product(strides_.begin(), strides_.end(), indices.begin(), std::size_t{0})];
    }

private:
    NumberArray array_;
    ArrayShape sizes_;
    ArrayShape strides_;
};

} // namespace drover
