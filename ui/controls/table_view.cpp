#include "ui/controls/table_view.h"

#include "core/base/text.h"
#include "ui/controls/widgets.h"

#include <QAbstractTableModel>
#include <QHeaderView>

namespace drover {

class TableView::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void reset(std::size_t count, RowSource source, std::vector<std::string> columns) {
        beginResetModel();
        count_ = static_cast<int>(count);
        source_ = std::move(source);
        columns_ = std::move(columns);
        endResetModel();
    }

    int rowCount(const QModelIndex& /*parent*/) const override { return count_; }
    int columnCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(columns_.size()); }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return role == Qt::DisplayRole && orientation == Qt::Horizontal && std::cmp_less(section, columns_.size())
                   ? QString::fromStdString(columns_[section])
                   : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role != Qt::DisplayRole && role != Qt::EditRole) return {};
        const std::vector<Table::Cell> cells = source_(index.row()).rows.at(0);
        return std::cmp_less(index.column(), cells.size()) ? QString::fromStdString(shortText(cells[index.column()]))
                                                           : QString();
    }

    Qt::ItemFlags flags(const QModelIndex& index) const override {
        return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, index.column() == editable);
    }
    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        if (value != data(index, Qt::EditRole))
            Q_EMIT qobject_cast<TableView*>(QObject::parent())->edited(index.row(), value.toString());
        return true;
    }

    int editable = -1; ///< a column

private:
    int count_ = 0;
    RowSource source_;
    std::vector<std::string> columns_;
};

TableView::TableView(const QString& objectName, const QString& accessibleName) : model_(new Model(this)) {
    describe(*this, objectName, accessibleName);
    setModel(model_);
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
    horizontalHeader()->setResizeContentsPrecision(30);
    for (const auto signal : {&QTableView::clicked, &QTableView::activated})
        connect(this, signal, this, [this](const QModelIndex& index) { Q_EMIT rowChosen(index.row()); });
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) { Q_EMIT currentRowChanged(index.row()); });
}

void TableView::showRows(std::size_t count, RowSource source, std::vector<std::string> headings) {
    model_->reset(count, std::move(source), std::move(headings));
    resizeColumnsToContents();
}

void TableView::setEditable(int column) {
    model_->editable = column;
    setEditTriggers(DoubleClicked | SelectedClicked | EditKeyPressed | AnyKeyPressed);
}

std::string headingOf(std::string column) {
    for (const auto& [ending, words] : {std::pair{"_low", ", from"}, {"_high", ", to"}})
        if (column.ends_with(ending)) column.replace(column.rfind('_'), std::string::npos, words);
    return inWords(column);
}

void TableView::showTable(Table table) {
    for (std::string& column : table.columns) column = headingOf(column);
    const auto kept = std::make_shared<const Table>(std::move(table));
    showRows(kept->rows.size(), [kept](std::size_t row) { return Table{{}, {kept->rows[row]}}; }, kept->columns);
}

} // namespace drover
