#pragma once

#include "core/base/error.h"

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace drover {

using ArrayShape = std::vector<std::size_t>;

/// Numbers with the last axis running fastest.
struct NumberArray {
    ArrayShape shape;
    std::vector<double> values;

    /// From values with the first axis running fastest, as MATLAB and Fortran keep them.
    static NumberArray fromColumnMajor(ArrayShape shape, const std::vector<double>& values);
    double at(std::size_t i, std::size_t j, std::size_t k) const { return values[(i * shape[1] + j) * shape[2] + k]; }
};

/// The number of elements. Throws Error, naming the array, if it declares more than a file of `fileBytes` can hold.
std::size_t checkedSize(const ArrayShape& shape, std::string_view name, std::uint64_t fileBytes);
/// "(300, 100, 2)".
std::string shapeText(const ArrayShape& shape);

/// Named arrays: NPY, NPZ, MAT or HDF5. Every failure throws Error.
class ArrayFile {
public:
    virtual ~ArrayFile() = default;

    const std::map<std::string, ArrayShape>& shapes() const { return shapes_; }
    bool has(const std::string& name, std::optional<std::size_t> axes = {}) const;
    virtual NumberArray numbers(const std::string& name) const = 0;
    /// The first number of an array; none if there is no such array.
    std::optional<double> scalar(const std::string& name) const;

    // What only HDF5 has.

    /// Those of a table of records that are single numbers.
    virtual std::vector<std::string> members(const std::string& /*name*/) const { return {}; }
    /// One member of a table of records.
    virtual NumberArray field(const std::string& /*name*/, const std::string& /*member*/) const { return {}; }
    virtual std::vector<std::string> texts(const std::string& /*name*/) const { return {}; }
    /// As text, with commas between several values; empty if absent.
    virtual std::string attribute(const std::string& /*owner*/, const std::string& /*name*/) const { return {}; }

protected:
    void declare(std::string name, ArrayShape shape) { shapes_.emplace(std::move(name), std::move(shape)); }

private:
    std::map<std::string, ArrayShape> shapes_;
};

} // namespace drover
