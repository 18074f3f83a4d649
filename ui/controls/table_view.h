#pragma once

#include "core/base/table.h"

#include <QTableWidget>

namespace drover {

/// Read-only rows of plain text.
class TableView : public QTableWidget {
public:
    TableView(const QString& objectName, const QString& accessibleName);

    static constexpr std::size_t mostRows = 1000;

    /// Up to `mostRows` of it.
    void showTable(const Table& table);
    QSize sizeHint() const override { return minimumSize(); }
};

} // namespace drover
