#pragma once

#include "core/base/table.h"

#include <QTableView>
#include <functional>

namespace drover {

/// Rows of plain text. Only those on view are formatted, so there may be very many.
class TableView : public QTableView {
    Q_OBJECT

public:
    /// A table of one row.
    using RowSource = std::function<Table(std::size_t row)>;
    static constexpr std::size_t mostRows = 100'000;

    TableView(const QString& objectName, const QString& accessibleName);

    /// Under headings in words, for a table whose columns have the names that they have in a file.
    void showTable(Table table);
    void showRows(std::size_t count, RowSource source, std::vector<std::string> headings);
    /// Lets the user type in one column. The table itself changes only when it is shown anew.
    void setEditable(int column);
    QSize sizeHint() const override { return minimumSize(); }

Q_SIGNALS:
    /// By a click, or by Enter.
    void rowChosen(int row);
    void currentRowChanged(int row);
    void edited(int row, const QString& text);

private:
    class Model;

    Model* model_;
};

/// "slope_low" as "Slope, from".
std::string headingOf(std::string column);

} // namespace drover
