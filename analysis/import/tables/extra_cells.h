#pragma once

#include "analysis/import/tables/table_reader.h"

namespace drover {

/// Keeps the cells of a long table that have no place in Tracks.
class ExtraCells {
public:
    /// Unless it `keepsAll`, it keeps only the states, and rows of one state share theirs.
    ExtraCells(const ColumnMap& columns, bool keepsAll, ExtraColumns& kept);

    /// Those whose cells it keeps.
    static std::vector<std::size_t> columnsOf(const ColumnMap& columns);
    /// Keeps those of the present row, and gives Observation::extra for it.
    std::uint32_t take(const TableReader& table);

private:
    std::vector<std::size_t> columns_;
    bool keepsAll_;
    ExtraColumns& kept_;
    std::map<std::vector<std::string>, std::uint32_t> shared_;
};

} // namespace drover
