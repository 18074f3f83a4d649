#include "analysis/import/tables/extra_cells.h"

#include "core/base/text.h"

namespace drover {

std::vector<std::size_t> ExtraCells::columnsOf(const ColumnMap& columns) {
    std::vector<std::size_t> kept;
    constexpr std::array lostOnReading{Column::date,      Column::lon,        Column::lat,   Column::speed,
                                       Column::heading,   Column::confidence, Column::kind,  Column::axis,
                                       Column::facing,    Column::length,     Column::width, Column::height,
                                       Column::condition, Column::state};
    for (std::size_t column = 0; column < columns.width(); ++column) {
        const std::string& name = columns.headings()[column].text;
        const bool isLost = !columns.isUsed(column) || std::ranges::any_of(lostOnReading, [&](Column one) {
            return columns.index(one) == column;
        });
        if (isLost && !name.empty()) kept.push_back(column);
    }
    return kept;
}

ExtraCells::ExtraCells(const ColumnMap& columns, bool keepsAll, ExtraColumns& kept)
    : columns_(keepsAll ? columnsOf(columns) : std::vector{columns.ofStates()}), keepsAll_(keepsAll), kept_(kept) {
    for (const std::size_t column : columns_) {
        if (column == columns.ofStates()) kept.ofStates.insert(kept.names.size());
        const std::string& name = columns.headings()[column].text;
        kept.names.push_back(std::ranges::count(kept.names, name) == 0 ? name
                                                                       : name + "_" + std::to_string(column + 1));
    }
}

std::uint32_t ExtraCells::take(const TableReader& table) {
    if (columns_.empty()) return 0;
    std::vector<std::string>& row = kept_.rows.emplace_back();
    for (const std::size_t column : columns_) {
        std::string& cell =
            row.emplace_back(kept_.ofStates.contains(row.size()) ? table.label(column) : table.cell(column));
        // Whole positions do not show the file's decimal mark. Before three digits, a comma may then count thousands.
        const bool isDecimal =
            table.decimalMark() == ',' || (table.rows().separator() != ',' && cell.size() - cell.find(',') != 4);
        if (isDecimal && parseNumber(cell, ',')) std::ranges::replace(cell, ',', '.');
    }
    const auto number = static_cast<std::uint32_t>(kept_.rows.size());
    if (keepsAll_) return number;
    const auto [first, isNew] = shared_.try_emplace(row, number);
    if (!isNew) kept_.rows.pop_back();
    return first->second;
}

} // namespace drover
