#include "ui/controls/table_view.h"

#include "core/base/text.h"

#include <QHeaderView>
#include <algorithm>
#include <utility>

namespace drover {

TableView::TableView(const QString& objectName, const QString& accessibleName) {
    setObjectName(objectName);
    setAccessibleName(accessibleName);
    setToolTip(accessibleName);
    setEditTriggers(NoEditTriggers);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setWordWrap(false);
    setMinimumSize(200, 120);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setHighlightSections(false);
}

void TableView::showTable(const Table& table) {

    clear();
    setColumnCount(static_cast<int>(table.columns.size()));
    setRowCount(static_cast<int>(std::min(table.rows.size(), mostRows)));
    for (int column = 0; column < columnCount(); ++column) {
        setHorizontalHeaderItem(column, new QTableWidgetItem(QString::fromStdString(table.columns[column])));
        for (int row = 0; row < rowCount(); ++row) {
            if (std::cmp_greater_equal(column, table.rows[row].size())) continue;
            const Table::Cell& cell = table.rows[row][column];
            const auto* number = std::get_if<double>(&cell);
            setItem(row, column,
                    new QTableWidgetItem(QString::fromStdString(
                        number != nullptr ? rounded(*number, *number == std::floor(*number) ? 15 : 3)
                                          : std::get<std::string>(cell))));
        }
    }
    resizeColumnsToContents();
}

} // namespace drover
