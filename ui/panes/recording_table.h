#pragma once

#include "ui/controls/table_view.h"
#include "ui/document/document.h"

#include <QWidget>

class QPushButton;

namespace drover {

/// The study's recordings: how each stands, its condition, and what its scale makes of its animals.
class RecordingTable : public QWidget {
    Q_OBJECT

public:
    explicit RecordingTable(Document& document);

Q_SIGNALS:
    void moreWanted();

private:
    void showRecordings();
    std::string conditionOf(const RecordingEntry& entry) const;
    void giveCondition(const std::string& label, const std::string& condition);
    /// Does `change` to the chosen one.
    QPushButton* makeChange(const QString& text, const QString& help, const QString& name,
                            void (*change)(Study&, const std::string&, const Recording*));

    Document& document_;
    TableView* table_;
    QPushButton* remove_;
    QPushButton* again_;
    QPushButton* join_;
    QPushButton* separate_;
    std::vector<std::vector<Table::Cell>> rows_;
};

/// Says, and changes, which recording the controls under it are for. It is hidden while there is only one.
QWidget* makeRecordingChooser(Document& document);

} // namespace drover
