#pragma once

#include "ui/controls/table_view.h"
#include "ui/document/document.h"

#include <QWidget>

class QPushButton;

namespace drover {

/// The user's edits of the tracks, and whether each still finds its animal.
class EditTable : public QWidget {
    Q_OBJECT

public:
    explicit EditTable(Document& document);

    const Table& table() const { return shown_; }
    /// "Your edits: 3, 1 not applied".
    QString title() const;

Q_SIGNALS:
    void changed();

private:
    void showEdits();

    Document& document_;
    TableView* table_;
    QPushButton* remove_;
    Table shown_;
    std::vector<std::pair<std::string, std::size_t>> places_; ///< of each row: its recording, and its index there
    std::size_t unapplied_ = 0;
};

} // namespace drover
