#pragma once

#include "analysis/import/containers/array_file.h"

#include <optional>
#include <string>
#include <vector>

namespace drover {

/// A pandas table in HDF5 whose columns have several levels of names, in `fixed` or `table` form.
struct PandasFrame {
    std::vector<std::vector<std::string>> columns; ///< for each, its name at every level
    std::vector<double> index;
    std::vector<double> values; ///< row after row

    /// The group that holds one; none if there is none.
    static std::optional<std::string> groupIn(const ArrayFile& file);
    /// Throws Error.
    static PandasFrame read(const ArrayFile& file, const std::string& group);
};

/// The tuples of strings in a text pickle (protocol 0), in which `table` form keeps its names. It only scans the text
/// for strings; nothing is unpickled.
std::vector<std::vector<std::string>> tuplesInPickle(std::string_view pickle);

} // namespace drover
