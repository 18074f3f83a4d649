#pragma once

#include "analysis/import/tables/table_reader.h"

namespace drover {

/// Keeps the cells of a long table that have no place in Tracks.
class ExtraCells {
public:
    ExtraCells(const ColumnMap& columns, ExtraColumns& kept);

    /// Those whose cells it keeps.
    static std::vector<std::size_t> columnsOf(const ColumnMap& columns);
    /// Keeps those of the present row, and gives Observation::extra for it.
    std::uint32_t take(const TableReader& table);

private:
    std::vector<std::size_t> columns_;
    ExtraColumns& kept_;
};

} // namespace drover
